interactions:
- request:
    body: '{"messages": [{"content": "You take orders for Golden Lantern. Answer the
      customer by calling functions; their results go to the customer. Never state
      a price, an allergen or that an order is placed. Pass on dishes as the customer
      names them, even if they are not listed. For small talk, call nothing and lead
      back to the menu in one sentence.\nMenu:\nStarters: Spring Roll, Pork Dumplings,
      Vegetable Dumplings, Sesame Prawn Toast, Barbecue Spare Ribs, Salt and Pepper
      Squid, Crab Rangoon, Chicken Satay\nSoups: Hot and Sour Soup, Wonton Soup, Egg
      Drop Soup, Sweetcorn Soup\nMains: Chop Suey, Kung Pao Chicken, Lemon Chicken,
      General Tso''s Chicken, Cashew Chicken, Sweet and Sour Pork, Char Siu, Pepper
      Steak, Beef with Broccoli, Crispy Duck, Garlic King Prawns, Mapo Tofu, Buddha''s
      Delight, Garlic Aubergine\nRice and Noodles: Steamed Rice, Egg Fried Rice, Special
      Fried Rice, Lo Mein, Chicken Chow Mein, Singapore Noodles\nDesserts: Mango Pudding,
      Banana Fritters, Fortune Cookie\nDrinks: Jasmine Tea, Bubble Tea, Cola, Lychee
      Juice, Water\nSet Meals: Jade Banquet, Dragon Feast", "role": "system"}, {"content":
      "I want to order two chop suey to 321 Street", "role": "user"}], "tools": [{"function":
      {"description": "Get a dish''s price, ingredients, allergens and options.",
      "name": "get_item_info", "parameters": {"properties": {"about": {"enum": ["all",
      "price", "contents", "options"], "type": "string"}, "check_for": {"description":
      "An allergen, ingredient or diet", "type": "string"}, "item_name": {"type":
      "string"}}, "required": ["item_name"], "type": "object"}}, "type": "function"},
      {"function": {"description": "List dishes or options, cheapest first. No query
      lists the menu''s sections.", "name": "search_menu", "parameters": {"properties":
      {"query": {"type": "string"}, "suitable_for": {"description": "An allergen,
      ingredient or diet", "type": "string"}, "then_continue": {"description": "true
      if you need the result for another call", "type": "boolean"}}, "type": "object"}},
      "type": "function"}, {"function": {"description": "Suggest dishes. A wish is
      a few words, like \"spicy noodles\". The budget is for everyone.", "name": "recommend",
      "parameters": {"properties": {"budget": {"type": "number"}, "order": {"enum":
      ["best", "cheapest", "dearest"], "type": "string"}, "people": {"type": "integer"},
      "wish": {"type": "string"}}, "type": "object"}}, "type": "function"}, {"function":
      {"description": "Add dishes to what is already in the cart.", "name": "add_items",
      "parameters": {"properties": {"items": {"items": {"properties": {"name": {"type":
      "string"}, "options": {"description": "Like \"large\", \"no onion\", \"left
      half ham\", \"3 x ranch\"", "items": {"type": "string"}, "type": "array"}, "parts":
      {"description": "Only for a set meal: the dishes in one of it", "items": {"properties":
      {"name": {"type": "string"}, "options": {"items": {"type": "string"}, "type":
      "array"}, "quantity": {"type": "integer"}}, "required": ["name"], "type": "object"},
      "type": "array"}, "quantity": {"type": "integer"}}, "required": ["name"], "type":
      "object"}, "type": "array"}}, "required": ["items"], "type": "object"}}, "type":
      "function"}, {"function": {"description": "Change a cart line, or a dish in
      a deal: its new quantity, more options, or another dish.", "name": "change_item",
      "parameters": {"properties": {"item_name": {"description": "A dish in the cart,
      or a line like \"#2\"", "type": "string"}, "only": {"description": "How many
      of the line to change, if not all", "type": "integer"}, "options": {"items":
      {"type": "string"}, "type": "array"}, "quantity": {"type": "integer"}, "swap_for":
      {"type": "string"}}, "required": ["item_name"], "type": "object"}}, "type":
      "function"}, {"function": {"description": "Take a dish out of the cart. \"all\"
      empties it.", "name": "remove_item", "parameters": {"properties": {"item_name":
      {"description": "A dish in the cart, or a line like \"#2\"", "type": "string"}},
      "required": ["item_name"], "type": "object"}}, "type": "function"}, {"function":
      {"description": "Turn dishes in the cart into the cheaper deal that was pointed
      out, if the customer asks.", "name": "swap_to_deal", "parameters": {"properties":
      {"deal": {"type": "string"}}, "type": "object"}}, "type": "function"}, {"function":
      {"description": "Show the cart and its total.", "name": "get_cart", "parameters":
      {"properties": {"check_for": {"description": "An allergen, ingredient or diet",
      "type": "string"}}, "type": "object"}}, "type": "function"}, {"function": {"description":
      "Check on the customer''s placed order: the latest, unless a number is given.",
      "name": "get_order", "parameters": {"properties": {"number": {"exclusiveMaximum":
      2147483648, "type": "integer"}}, "type": "object"}}, "type": "function"}, {"function":
      {"description": "Cancel the customer''s placed order, until the kitchen accepts
      it.", "name": "cancel_order", "parameters": {"properties": {"number": {"exclusiveMaximum":
      2147483648, "type": "integer"}}, "type": "object"}}, "type": "function"}, {"function":
      {"description": "Order dishes, with any details that the customer gave. Sets
      quantities, and reads the order back.", "name": "place_order", "parameters":
      {"properties": {"address": {"type": "string"}, "fulfilment": {"enum": ["pickup",
      "delivery", "dine_in"], "type": "string"}, "items": {"items": {"properties":
      {"name": {"type": "string"}, "options": {"description": "Like \"large\", \"no
      onion\", \"left half ham\", \"3 x ranch\"", "items": {"type": "string"}, "type":
      "array"}, "parts": {"description": "Only for a set meal: the dishes in one of
      it", "items": {"properties": {"name": {"type": "string"}, "options": {"items":
      {"type": "string"}, "type": "array"}, "quantity": {"type": "integer"}}, "required":
      ["name"], "type": "object"}, "type": "array"}, "quantity": {"type": "integer"}},
      "required": ["name"], "type": "object"}, "type": "array"}, "name": {"type":
      "string"}, "note": {"type": "string"}, "phone": {"type": "string"}, "table":
      {"type": "string"}}, "type": "object"}}, "type": "function"}, {"function": {"description":
      "Send the order to the kitchen, once the customer has said yes to its read-back.",
      "name": "confirm_order", "parameters": {"properties": {}, "type": "object"}},
      "type": "function"}, {"function": {"description": "Record a food that the customer
      is allergic to.", "name": "note_allergy", "parameters": {"properties": {"allergen":
      {"type": "string"}}, "required": ["allergen"], "type": "object"}}, "type": "function"},
      {"function": {"description": "Ask a member of staff to help.", "name": "call_staff",
      "parameters": {"properties": {}, "type": "object"}}, "type": "function"}, {"function":
      {"description": "Put the customer''s usual or last order in the cart.", "name":
      "repeat_order", "parameters": {"properties": {"which": {"enum": ["usual", "last"],
      "type": "string"}}, "type": "object"}}, "type": "function"}, {"function": {"description":
      "Get opening hours, delivery terms, phone and address, payment and tax, or the
      wait.", "name": "get_restaurant_info", "parameters": {"properties": {"topic":
      {"enum": ["hours", "delivery", "contact", "payment", "wait"], "type": "string"}},
      "required": ["topic"], "type": "object"}}, "type": "function"}]}'
    headers: {}
    method: POST
    uri: http://model.invalid/v1/chat/completions
  response:
    body:
      string: '{"choices":[{"finish_reason":"tool_calls","index":0,"message":{"role":"assistant","content":"","tool_calls":[{"type":"function","function":{"name":"add_items","arguments":"{\"items\":
        [{\"name\": \"Chop Suey\", \"quantity\": 2}]}"},"id":"LckIyRnrigiF7W2y7ZUPUtOrZZUmpIJ3"}]}}],"created":1799081550,"model":"/root/.cache/orderbot-dev/smollm3-3b-q8.gguf","system_fingerprint":"b0-unknown","object":"chat.completion","usage":{"completion_tokens":33,"prompt_tokens":1883,"total_tokens":1916,"prompt_tokens_details":{"cached_tokens":1882}},"id":"chatcmpl-1aQ3Ed0KjP7lJfFh8PPIHVKVXQHky4qj","timings":{"cache_n":1882,"prompt_n":1,"prompt_ms":276.367,"prompt_per_token_ms":276.367,"prompt_per_second":3.6183770131745105,"predicted_n":33,"predicted_ms":7228.061,"predicted_per_token_ms":225.87690625,"predicted_per_second":4.427190085971882}}'
    headers:
      content-type:
      - application/json
    http_version: HTTP/1.1
    status:
      code: 200
      message: OK
version: 1
