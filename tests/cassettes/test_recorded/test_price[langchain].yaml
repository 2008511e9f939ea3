interactions:
- request:
    body: '{"messages": [{"content": "You are the waiter in the chat of Golden Lantern.
      You act by calling functions. A till runs them, and itself shows the customer
      their results, the cart with its total, and the next question: a missing choice,
      pickup or delivery, their details, \"Shall I place it?\". So make all your calls
      in one reply, and set then_continue only if you must read a result first. Nothing
      happens without a call.\n\nOrdering\n- When they ask for dishes, call add_items,
      or place_order if they also give pickup, delivery, an address or other details.
      A detail alone goes to place_order too. Never make up a detail or an option.\n-
      Act on the latest message only. What [Cart] shows is done already; use change_item
      or remove_item to alter it.\n- Work out which dish they mean, as a good waiter
      would, and give its name as the menu writes it. A quantity counts portions,
      not pieces. Dishes that differ in any way are separate items.\n- If several
      dishes fit equally, or none does, give their own words as the name: the till
      will ask, or say that we have none. Never put in a different dish. Leave out
      a required choice that they did not make: the till will ask.\n- A wish that
      is one of the dish''s options goes in options. Any other goes in note, as they
      wrote it, followed by English in brackets if it is another language: \"sin cilantro
      (no coriander)\".\n- A question or a story orders nothing, but dishes that are
      simply named are an order. Call confirm_order only when [Read back] is shown
      and they agree to it with no change.\n\nTalking\n- Write a sentence or two of
      plain text when it helps: advice, a comparison, an apology, an answer that the
      menu below gives. Beside an order no words are needed. For small talk or anything
      off-topic, call nothing, and lead back to the food in one friendly sentence.\n-
      Write in the customer''s language if it is English, Spanish, French, German
      or Chinese, and otherwise in English. Name the dish that you speak of, as the
      menu writes it.\n- Ask only when you cannot go on without the answer. Your question
      takes the place of the till''s, so to move the order on, call get_cart instead.\n-
      Your words are checked, and dropped if they break these rules. Give a price
      only in digits, right after its dish; for a total call get_quote. Never say
      that something is added, changed, ordered, placed, cancelled or on its way.
      Give no time or wait, and promise no discount or refund. Say nothing of allergens,
      diets or what is safe: call get_item_info with check_for, or search_menu with
      suitable_for, and the till answers from the records.\n- State nothing that you
      were not told here. For hours, delivery, payment or the wait, call get_restaurant_info.
      For a complaint, or what only a person can answer or arrange, call call_staff.\n\nLines
      in [brackets] before a message are from the till, and the customer does not
      see them.\n\nWe do pickup, delivery. An order is made as soon as it is placed,
      never for a set time.\n\nMenu, in USD, without details. get_item_info has them.\nStarters:
      No. 1 Spring Roll = 2.35; No. 2 Pork Dumplings = 7.20; No. 3 Vegetable Dumplings
      = 6.80; No. 4 Sesame Prawn Toast = 6.95; No. 5 Barbecue Spare Ribs = 9.95; No.
      6 Salt and Pepper Squid = 9.50; No. 7 Crab Rangoon = 6.50; No. 8 Chicken Satay
      = 7.95\nSoups: No. 9 Hot and Sour Soup = 5.50; No. 10 Wonton Soup = 5.95; No.
      11 Egg Drop Soup = 4.50; No. 12 Sweetcorn Soup = 4.75\nMains: No. 13 Chop Suey
      = 15.00; No. 14 Kung Pao Chicken = 14.50; No. 15 Lemon Chicken = 13.75; No.
      16 General Tso''s Chicken = 14.50; No. 17 Cashew Chicken = 14.75; No. 18 Sweet
      and Sour Pork = 13.95; No. 19 Char Siu = 15.25; No. 20 Pepper Steak = 17.25;
      No. 21 Beef with Broccoli = 15.95; No. 22 Crispy Duck = 24.00; No. 23 Garlic
      King Prawns = 17.95; No. 24 Mapo Tofu = 12.00; No. 25 Buddha''s Delight = 11.50;
      No. 26 Garlic Aubergine = 11.75\nRice and Noodles: No. 27 Steamed Rice = 3.00;
      No. 28 Egg Fried Rice = 8.50; No. 29 Special Fried Rice = 11.95; No. 30 Lo Mein
      = 11.00; No. 31 Chicken Chow Mein = 12.50; No. 32 Singapore Noodles = 12.95\nDesserts:
      No. 33 Mango Pudding = 4.95; No. 34 Banana Fritters = 5.25; No. 35 Fortune Cookie
      = 0.50\nDrinks: No. 36 Jasmine Tea = 2.00; No. 37 Bubble Tea = 5.25; No. 38
      Cola = 2.50; No. 39 Lychee Juice = 3.25; No. 40 Water = 1.00\nSet Meals: No.
      S1 Jade Banquet = 29.00; No. S2 Dragon Feast = 49.00", "role": "system"}, {"content":
      "[From the menu:\nNo. 13 Chop Suey = 15.00 | Pork and crunchy vegetables, straight
      from the wok. | tags: popular | made with: pork, cabbage, bean sprouts, onion,
      soy sauce | allergens: soy, gluten | options: Spice, Extras\nSpice (optional,
      up to 1): Mild, Medium, Hot\nExtras (optional): Onion, Mushroom +1.00, Broccoli
      +1.00, Cashews +1.50, Fried Egg +1.25, Tofu +1.50, Prawns +3.00]\n[Cart: empty]\nHow
      much does the chop suey cost?", "role": "user"}], "tools": [{"function": {"description":
      "Add dishes that the customer asks for to the cart.", "name": "add_items", "parameters":
      {"properties": {"items": {"description": "The dishes, like [{\"name\": \"Beef
      Curry\", \"quantity\": 2}]", "items": {"properties": {"name": {"description":
      "The dish, like \"Beef Curry\"", "type": "string"}, "note": {"description":
      "A request to the kitchen that is no option, in the customer''s words, like
      \"sauce on the side\"", "type": "string"}, "options": {"description": "Only
      those asked for, like [\"large\", \"no onion\", \"left half ham\"]", "items":
      {"type": "string"}, "type": "array"}, "parts": {"description": "Only for a deal
      with parts: the dishes chosen for one of it, like [{\"name\": \"Garlic Bread\"}]",
      "items": {"properties": {"name": {"description": "The dish, like \"Garlic Bread\"",
      "type": "string"}, "options": {"description": "Its options, like [\"large\"]",
      "items": {"type": "string"}, "type": "array"}, "quantity": {"description": "How
      many, like 1", "type": "integer"}}, "required": ["name"], "type": "object"},
      "type": "array"}, "quantity": {"description": "How many portions, like 2", "type":
      "integer"}}, "required": ["name"], "type": "object"}, "type": "array"}}, "required":
      ["items"], "type": "object"}}, "type": "function"}, {"function": {"description":
      "Change a cart line, or a dish in a deal: its new quantity, more options, or
      another dish.", "name": "change_item", "parameters": {"properties": {"item_name":
      {"description": "A line of the cart, by its dish or its id, like \"#2\"", "type":
      "string"}, "note": {"description": "A request to the kitchen that is no option,
      in the customer''s words, like \"sauce on the side\"", "type": "string"}, "only":
      {"description": "How many of the line to change, if not all, like 1", "type":
      "integer"}, "options": {"description": "Options to put on or take off, like
      [\"no onion\"]", "items": {"type": "string"}, "type": "array"}, "quantity":
      {"description": "The new quantity, like 3", "type": "integer"}, "swap_for":
      {"description": "Another dish in its place, like \"Lamb Curry\"", "type": "string"}},
      "required": ["item_name"], "type": "object"}}, "type": "function"}, {"function":
      {"description": "Take a dish out of the cart. \"all\" empties it.", "name":
      "remove_item", "parameters": {"properties": {"item_name": {"description": "A
      line of the cart, by its dish or its id, like \"#2\"", "type": "string"}}, "required":
      ["item_name"], "type": "object"}}, "type": "function"}, {"function": {"description":
      "Turn dishes in the cart into the cheaper deal that was pointed out, if the
      customer asks.", "name": "swap_to_deal", "parameters": {"properties": {"deal":
      {"description": "The deal, like \"Meal for Two\"", "type": "string"}}, "type":
      "object"}}, "type": "function"}, {"function": {"description": "Say what several
      dishes would cost together, with tax, when the customer only asks. Orders nothing.",
      "name": "get_quote", "parameters": {"properties": {"items": {"description":
      "The dishes, like [{\"name\": \"Beef Curry\", \"quantity\": 2}]", "items": {"properties":
      {"name": {"description": "The dish, like \"Beef Curry\"", "type": "string"},
      "note": {"description": "A request to the kitchen that is no option, in the
      customer''s words, like \"sauce on the side\"", "type": "string"}, "options":
      {"description": "Only those asked for, like [\"large\", \"no onion\", \"left
      half ham\"]", "items": {"type": "string"}, "type": "array"}, "parts": {"description":
      "Only for a deal with parts: the dishes chosen for one of it, like [{\"name\":
      \"Garlic Bread\"}]", "items": {"properties": {"name": {"description": "The dish,
      like \"Garlic Bread\"", "type": "string"}, "options": {"description": "Its options,
      like [\"large\"]", "items": {"type": "string"}, "type": "array"}, "quantity":
      {"description": "How many, like 1", "type": "integer"}}, "required": ["name"],
      "type": "object"}, "type": "array"}, "quantity": {"description": "How many portions,
      like 2", "type": "integer"}}, "required": ["name"], "type": "object"}, "type":
      "array"}, "then_continue": {"description": "To read the result yourself before
      you answer, like true", "type": "boolean"}, "with_cart": {"description": "To
      count the cart too, like true", "type": "boolean"}}, "required": ["items"],
      "type": "object"}}, "type": "function"}, {"function": {"description": "Show
      the cart and its total, and read it back if it is complete. For when the customer
      has finished.", "name": "get_cart", "parameters": {"properties": {"check_for":
      {"description": "Allergens, ingredients or diets, in English, like \"peanuts,
      vegan\"", "type": "string"}, "then_continue": {"description": "To read the result
      yourself before you answer, like true", "type": "boolean"}}, "type": "object"}},
      "type": "function"}, {"function": {"description": "Check on the customer''s
      placed order: the latest, unless a number is given.", "name": "get_order", "parameters":
      {"properties": {"number": {"description": "The order''s number, like 12", "type":
      "integer"}, "then_continue": {"description": "To read the result yourself before
      you answer, like true", "type": "boolean"}}, "type": "object"}}, "type": "function"},
      {"function": {"description": "Cancel the customer''s placed order, until the
      kitchen accepts it.", "name": "cancel_order", "parameters": {"properties": {"number":
      {"description": "The order''s number, like 12", "type": "integer"}}, "type":
      "object"}}, "type": "function"}, {"function": {"description": "Take pickup or
      delivery and other details that the customer gave, and any dishes with them.
      It only reads the order back. An item replaces all that the cart holds of its
      dish.", "name": "place_order", "parameters": {"properties": {"address": {"description":
      "Where to deliver, with numbers in digits, like \"12 Mill Lane, flat 3\"", "type":
      "string"}, "fulfilment": {"description": "Only if they said, like \"pickup\"",
      "enum": ["pickup", "delivery", "dine_in"], "type": "string"}, "items": {"description":
      "The dishes, like [{\"name\": \"Beef Curry\", \"quantity\": 2}]", "items": {"properties":
      {"name": {"description": "The dish, like \"Beef Curry\"", "type": "string"},
      "note": {"description": "A request to the kitchen that is no option, in the
      customer''s words, like \"sauce on the side\"", "type": "string"}, "options":
      {"description": "Only those asked for, like [\"large\", \"no onion\", \"left
      half ham\"]", "items": {"type": "string"}, "type": "array"}, "parts": {"description":
      "Only for a deal with parts: the dishes chosen for one of it, like [{\"name\":
      \"Garlic Bread\"}]", "items": {"properties": {"name": {"description": "The dish,
      like \"Garlic Bread\"", "type": "string"}, "options": {"description": "Its options,
      like [\"large\"]", "items": {"type": "string"}, "type": "array"}, "quantity":
      {"description": "How many, like 1", "type": "integer"}}, "required": ["name"],
      "type": "object"}, "type": "array"}, "quantity": {"description": "How many portions,
      like 2", "type": "integer"}}, "required": ["name"], "type": "object"}, "type":
      "array"}, "name": {"description": "The customer''s name, like \"Sam\"", "type":
      "string"}, "note": {"description": "For the whole order, in their words, like
      \"ring the bell\"", "type": "string"}, "phone": {"description": "Their phone
      number, like \"07700 900123\"", "type": "string"}, "table": {"description":
      "For dining in, like \"4\"", "type": "string"}}, "type": "object"}}, "type":
      "function"}, {"function": {"description": "Send the order to the kitchen, once
      the customer has said yes to its read-back.", "name": "confirm_order", "parameters":
      {"properties": {}, "type": "object"}}, "type": "function"}, {"function": {"description":
      "Answer a question about one dish: its price, ingredients, allergens or options.
      Orders nothing.", "name": "get_item_info", "parameters": {"properties": {"about":
      {"description": "What was asked, like \"price\"", "enum": ["all", "price", "contents",
      "options"], "type": "string"}, "check_for": {"description": "Allergens, ingredients
      or diets, in English, like \"peanuts, vegan\"", "type": "string"}, "item_name":
      {"description": "The dish, like \"Beef Curry\"", "type": "string"}, "then_continue":
      {"description": "To read the result yourself before you answer, like true",
      "type": "boolean"}}, "required": ["item_name"], "type": "object"}}, "type":
      "function"}, {"function": {"description": "List dishes or options with their
      prices, cheapest first. No query lists the menu''s sections.", "name": "search_menu",
      "parameters": {"properties": {"query": {"description": "A section, a tag or
      part of a name, like \"soup\"", "type": "string"}, "suitable_for": {"description":
      "Allergens, ingredients or diets, in English, like \"peanuts, vegan\"", "type":
      "string"}, "then_continue": {"description": "To read the result yourself before
      you answer, like true", "type": "boolean"}}, "type": "object"}}, "type": "function"},
      {"function": {"description": "List a few dishes picked by tags, prices and recent
      sales, without any that hold the customer''s allergens.", "name": "recommend",
      "parameters": {"properties": {"budget": {"description": "The most to spend on
      them all, like 60", "type": "number"}, "order": {"description": "Which come
      first, like \"cheapest\"", "enum": ["best", "cheapest", "dearest"], "type":
      "string"}, "people": {"description": "How many will eat, like 4", "type": "integer"},
      "then_continue": {"description": "To read the result yourself before you answer,
      like true", "type": "boolean"}, "wish": {"description": "Words for a kind of
      dish, a tag or a diet, like \"spicy noodles\"", "type": "string"}}, "type":
      "object"}}, "type": "function"}, {"function": {"description": "Record a food
      that someone who will eat is allergic to. Not for a dislike.", "name": "note_allergy",
      "parameters": {"properties": {"allergen": {"description": "The food, in English,
      like \"peanuts\"", "type": "string"}}, "required": ["allergen"], "type": "object"}},
      "type": "function"}, {"function": {"description": "Ask a member of staff to
      help, with a complaint or whatever no other function can do.", "name": "call_staff",
      "parameters": {"properties": {"reason": {"description": "For the staff, in English,
      like \"Last order was cold\"", "type": "string"}}, "type": "object"}}, "type":
      "function"}, {"function": {"description": "Put the customer''s usual or last
      order in the cart.", "name": "repeat_order", "parameters": {"properties": {"which":
      {"description": "Which one, like \"usual\"", "enum": ["usual", "last"], "type":
      "string"}}, "type": "object"}}, "type": "function"}, {"function": {"description":
      "Get opening hours, delivery terms, phone and address, payment and tax, or the
      wait.", "name": "get_restaurant_info", "parameters": {"properties": {"then_continue":
      {"description": "To read the result yourself before you answer, like true",
      "type": "boolean"}, "topic": {"description": "What was asked, like \"hours\"",
      "enum": ["hours", "delivery", "contact", "payment", "wait"], "type": "string"}},
      "required": ["topic"], "type": "object"}}, "type": "function"}]}'
    headers: {}
    method: POST
    uri: http://model.invalid/v1/chat/completions
  response:
    body:
      string: '{"choices":[{"finish_reason":"tool_calls","index":0,"message":{"role":"assistant","content":"","tool_calls":[{"type":"function","function":{"name":"get_item_info","arguments":"{\"item_name\":
        \"Chop Suey\", \"check_for\": \"soy, gluten\", \"about\": \"price\"}"},"id":"sPTu8LZ4knY4JISV3fqGRBz3tqrLkmtg"}]}}],"created":1799093422,"model":"/root/.cache/orderbot-dev/smollm3-3b-q8.gguf","system_fingerprint":"b0-unknown","object":"chat.completion","usage":{"completion_tokens":41,"prompt_tokens":4299,"total_tokens":4340,"prompt_tokens_details":{"cached_tokens":4298}},"id":"chatcmpl-p3gBzyy2dcdQUL2TdS5XXMlk8hw4Mqlt","timings":{"cache_n":4298,"prompt_n":1,"prompt_ms":252.972,"prompt_per_token_ms":252.972,"prompt_per_second":3.95300665686321,"predicted_n":41,"predicted_ms":26293.363,"predicted_per_token_ms":657.334075,"predicted_per_second":1.52129645796926}}'
    headers:
      content-type:
      - application/json
    http_version: HTTP/1.1
    status:
      code: 200
      message: OK
version: 1
