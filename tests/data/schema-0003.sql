-- A database as schema 0003 stored it. Never edit this file.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0003');
CREATE TABLE api_key (
	id INTEGER NOT NULL, 
	name VARCHAR NOT NULL, 
	hash VARCHAR NOT NULL, 
	staff BOOLEAN NOT NULL, 
	created_at DATETIME NOT NULL, 
	revoked BOOLEAN NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (hash)
);
INSERT INTO "api_key" VALUES(1,'bridge','e4cf5b437c2d49a37e75fb5ccebadeb0a90d99e0c1effe300900e3bedabf102b',0,'2027-01-08 19:00:00.000000',0);
CREATE TABLE conversation (
	id VARCHAR NOT NULL, 
	state VARCHAR NOT NULL, 
	updated_at DATETIME NOT NULL, 
	help_asked_at DATETIME, origin VARCHAR DEFAULT '' NOT NULL, help_is_for_allergy BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "conversation" VALUES('customer','{"cart":{"lines":[{"id":1,"dish":"Tea","quantity":1}],"last_id":1},"details":{"fulfilment":"delivery","address":"4 Mill Lane"},"allergies":["sesame"],"read_back":{"id":"aa497832396ae879a6f95cdd","at":"2027-01-08T19:00:00Z"},"last_line":1,"orders_placed":1,"visit_orders":1,"remembered":true}','2027-01-08 19:00:00.000000',NULL,'',0);
INSERT INTO "conversation" VALUES('another','{"questions":[{"item":{"name":"Cola"},"about":"option","candidates":["Small","Large"],"text":"For the Cup Size of your Cola, would you like Small or Large?"}]}','2027-01-08 19:00:00.000000','2027-01-08 19:00:00.000000','',0);
CREATE TABLE dish (
	name VARCHAR NOT NULL, 
	position INTEGER NOT NULL, 
	category VARCHAR NOT NULL, 
	price BIGINT NOT NULL, 
	description VARCHAR NOT NULL, 
	aliases JSON NOT NULL, 
	ingredients JSON NOT NULL, 
	allergens JSON, 
	diets JSON NOT NULL, 
	option_groups JSON NOT NULL, 
	available BOOLEAN NOT NULL, code VARCHAR DEFAULT '' NOT NULL, pieces INTEGER, serves INTEGER, tags JSON DEFAULT '[]' NOT NULL, hours JSON DEFAULT '{}' NOT NULL, fulfilment JSON DEFAULT '[]' NOT NULL, parts JSON DEFAULT '[]' NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "dish" VALUES('Chop Suey',0,'Mains',1500,'Stir-fried vegetables and pork.','[]','["pork", "cabbage", "bean sprouts", "onion", "soy sauce"]','["soy", "gluten"]','[]','["Spice", "Extras"]',1,'',NULL,NULL,'[]','{}','[]','[]');
INSERT INTO "dish" VALUES('Kung Pao Chicken',1,'Mains',1450,'','[]','["chicken", "peanuts", "chili", "onion"]','["peanuts", "soy"]','[]','["Spice", "Extras"]',1,'',NULL,NULL,'[]','{}','[]','[]');
INSERT INTO "dish" VALUES('Lemon Chicken',2,'Mains',1375,'','[]','["chicken", "lemon", "batter"]','["gluten", "egg"]','[]','["Extras"]',1,'',NULL,NULL,'[]','{}','[]','[]');
INSERT INTO "dish" VALUES('Pepper Steak',3,'Mains',1725,'','[]','["beef", "bell pepper", "onion"]','["soy"]','[]','["Spice", "Extras"]',1,'',NULL,NULL,'[]','{}','[]','[]');
INSERT INTO "dish" VALUES('Mapo Tofu',4,'Mains',1200,'','["\u9ebb\u5a46\u8c46\u8150"]','[]','null','[]','["Spice"]',1,'',NULL,NULL,'[]','{}','[]','[]');
INSERT INTO "dish" VALUES('Egg Fried Rice',5,'Rice and Noodles',850,'','[]','["rice", "egg", "spring onion"]','["egg"]','[]','["Extras"]',1,'',NULL,NULL,'[]','{}','[]','[]');
INSERT INTO "dish" VALUES('Steamed Rice',6,'Rice and Noodles',300,'','[]','["rice"]','[]','[]','[]',1,'',NULL,NULL,'[]','{}','[]','[]');
INSERT INTO "dish" VALUES('Lo Mein',7,'Rice and Noodles',1100,'','[]','[]','["gluten", "soy", "sesame"]','[]','["Spice", "Extras"]',1,'',NULL,NULL,'[]','{}','[]','[]');
INSERT INTO "dish" VALUES('Spring Roll',8,'Starters',235,'','[]','[]','["gluten"]','[]','[]',1,'',NULL,NULL,'[]','{}','[]','[]');
INSERT INTO "dish" VALUES('Hot and Sour Soup',9,'Starters',550,'','[]','[]','["egg", "soy"]','[]','[]',1,'',NULL,NULL,'[]','{}','[]','[]');
INSERT INTO "dish" VALUES('6 Pork Dumplings',10,'Starters',720,'','[]','[]','["gluten", "soy"]','[]','[]',1,'',NULL,NULL,'[]','{}','[]','[]');
INSERT INTO "dish" VALUES('Peking Duck',11,'Mains',3200,'','[]','[]','null','[]','[]',0,'',NULL,NULL,'[]','{}','[]','[]');
INSERT INTO "dish" VALUES('Tea',12,'Drinks',200,'','[]','[]','[]','[]','[]',1,'',NULL,NULL,'[]','{}','[]','[]');
INSERT INTO "dish" VALUES('Cola',13,'Drinks',250,'','["coke"]','[]','[]','[]','["Cup Size"]',1,'',NULL,NULL,'[]','{}','[]','[]');
INSERT INTO "dish" VALUES('Water',14,'Drinks',100,'','[]','[]','[]','[]','[]',1,'',NULL,NULL,'[]','{}','[]','[]');
CREATE TABLE miss (
	id INTEGER NOT NULL, 
	conversation_id VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	text VARCHAR NOT NULL, 
	understood BOOLEAN NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(conversation_id) REFERENCES conversation (id) ON DELETE CASCADE
);
INSERT INTO "miss" VALUES(1,'customer','2027-01-08 19:00:00.000000','pizza',1);
CREATE TABLE option_group (
	name VARCHAR NOT NULL, 
	position INTEGER NOT NULL, 
	min INTEGER NOT NULL, 
	max INTEGER, 
	options JSON NOT NULL, free INTEGER DEFAULT '0' NOT NULL, halves BOOLEAN DEFAULT 0 NOT NULL, repeats BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "option_group" VALUES('Spice',0,0,1,'[{"name": "Mild", "price": 0, "aliases": [], "allergens": null, "default": false, "available": true}, {"name": "Hot", "price": 0, "aliases": ["spicy"], "allergens": null, "default": false, "available": true}]',0,0,0);
INSERT INTO "option_group" VALUES('Extras',1,0,NULL,'[{"name": "Onion", "price": 0, "aliases": [], "allergens": null, "default": false, "available": true}, {"name": "Mushroom", "price": 100, "aliases": [], "allergens": null, "default": false, "available": true}, {"name": "Cashew", "price": 150, "aliases": [], "allergens": ["tree nuts"], "default": false, "available": true}, {"name": "Fried Egg", "price": 125, "aliases": ["egg"], "allergens": ["egg"], "default": false, "available": true}]',0,0,0);
INSERT INTO "option_group" VALUES('Cup Size',2,1,1,'[{"name": "Small", "price": 0, "aliases": [], "allergens": null, "default": false, "available": true}, {"name": "Large", "price": 100, "aliases": [], "allergens": null, "default": false, "available": true}]',0,0,0);
CREATE TABLE "placed_order" (
	number INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	read_back VARCHAR NOT NULL, 
	conversation_id VARCHAR, 
	status VARCHAR NOT NULL, 
	version INTEGER NOT NULL, 
	placed_at DATETIME NOT NULL, 
	due_at DATETIME NOT NULL, 
	day DATE NOT NULL, 
	currency VARCHAR NOT NULL, 
	total BIGINT NOT NULL, 
	bill VARCHAR NOT NULL, 
	fulfilment VARCHAR NOT NULL, 
	address VARCHAR NOT NULL, 
	"table" VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	phone VARCHAR NOT NULL, 
	note VARCHAR NOT NULL, 
	allergies JSON NOT NULL, 
	erase_when_done BOOLEAN NOT NULL, 
	origin VARCHAR DEFAULT '' NOT NULL, 
	trial BOOLEAN DEFAULT 0 NOT NULL, 
	UNIQUE (read_back)
);
INSERT INTO "placed_order" VALUES(1,'58c31dede71af9b0bb6c4e33','customer','new',1,'2027-01-08 19:00:00.000000','2027-01-08 19:30:00.000000','2027-01-08','USD',2200,'{"currency":"USD","lines":[{"id":1,"dish":"Lo Mein","quantity":2,"choices":[{"group":"Extras","name":"Onion","amount":"none"}],"note":"","unit_price":1100,"warning":"Allergy to sesame: this contains sesame."}],"delivery_fee":0,"tax":0,"tax_included":false}','delivery','4 Mill Lane','','','','','["sesame"]',0,'',0);
CREATE TABLE restaurant (
	id INTEGER NOT NULL, 
	rules JSON NOT NULL, 
	menu_version INTEGER NOT NULL, 
	sample_menu BOOLEAN NOT NULL, 
	sample_rules BOOLEAN NOT NULL, 
	password_hash VARCHAR, 
	setup_hash VARCHAR, 
	PRIMARY KEY (id)
);
INSERT INTO "restaurant" VALUES(1,'{"name": "Lantern Takeaway", "phone": "", "address": "", "public_url": "", "currency": "USD", "time_zone": "UTC", "tax_percent": "0", "tax_included": false, "hours": {}, "closed_dates": [], "paused": false, "ready_minutes": 30, "delivery_minutes": null, "fulfilment": ["pickup", "delivery"], "postcodes": [], "delivery_fee": 0, "delivery_minimum": 0, "contact": [], "max_quantity": 50, "keep_days": 90}',2,0,0,'$argon2id$v=19$m=65536,t=3,p=4$vG5zsZjmD4QmqzdM7BwAyw$Y49S0yWUHm3JxA+jVe+04YcBXOkuNcupBh4Oq6VwT4A',NULL);
CREATE TABLE sale (
	day DATE NOT NULL, 
	dish VARCHAR NOT NULL, 
	quantity INTEGER NOT NULL, 
	PRIMARY KEY (day, dish)
);
INSERT INTO "sale" VALUES('2027-01-08','Lo Mein',2);
CREATE TABLE staff_session (
	hash VARCHAR NOT NULL, 
	expires_at DATETIME NOT NULL, 
	PRIMARY KEY (hash)
);
INSERT INTO "staff_session" VALUES('2bcbba23820bc33214fb9230be1db4c1a8de6ff033aed63a9020ad3a358518a1','2027-02-07 19:00:00.000000');
CREATE TABLE tally (
	"key" VARCHAR NOT NULL, 
	expires_at DATETIME NOT NULL, 
	count BIGINT NOT NULL, 
	PRIMARY KEY ("key", expires_at)
);
CREATE TABLE turn (
	id INTEGER NOT NULL, 
	conversation_id VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	message_id VARCHAR, 
	message VARCHAR NOT NULL, 
	reply VARCHAR NOT NULL, 
	order_number INTEGER, 
	trace VARCHAR NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(conversation_id) REFERENCES conversation (id) ON DELETE CASCADE
);
INSERT INTO "turn" VALUES(1,'customer','2027-01-08 19:00:00.000000',NULL,'remember me','I''ll remember your orders, details and allergies in this browser. Say "forget me" to erase them.',NULL,'{"engine":"reader","calls":[{"name":"remember_me","arguments":{},"result":"I''ll remember your orders, details and allergies in this browser. Say \"forget me\" to erase them."}],"seconds":0.09022653300053207}');
INSERT INTO "turn" VALUES(2,'customer','2027-01-08 19:00:00.000000',NULL,'I''m allergic to sesame','I''ve noted your allergy to sesame, and it will be on the kitchen''s ticket.',NULL,'{"engine":"reader","calls":[{"name":"note_allergy","arguments":{"allergen":"sesame"},"result":"I''ve noted your allergy to sesame, and it will be on the kitchen''s ticket."}],"seconds":0.0020086130007257452}');
INSERT INTO "turn" VALUES(3,'customer','2027-01-08 19:00:00.000000',NULL,'two lo mein, no onion, and a pizza to 4 Mill Lane','Sorry, "pizza" isn''t on our menu.
Here is your order:
2 × Lo Mein (no Onion): $22.00
    ⚠ Allergy to sesame: this contains sesame.
Total: $22.00
Delivery to 4 Mill Lane, in about 30 minutes.
The kitchen will be told of your allergy to sesame.
Shall I place it?',NULL,'{"engine":"reader","calls":[{"name":"add_items","arguments":{"items":[{"name":"Lo Mein","quantity":2,"options":["no Onion"]},{"name":"pizza","quantity":1}]},"result":"Sorry, \"pizza\" isn''t on our menu."},{"name":"place_order","arguments":{"address":"4 Mill Lane"}}],"seconds":0.0036405240007297834}');
INSERT INTO "turn" VALUES(4,'customer','2027-01-08 19:00:00.000000',NULL,'yes','Thank you! Order 1 is placed. Delivery to 4 Mill Lane, in about 30 minutes. The total is $22.00, to pay at handover.',1,'{"engine":"reader","calls":[{"name":"confirm_order","arguments":{},"result":"Thank you! Order 1 is placed. Delivery to 4 Mill Lane, in about 30 minutes. The total is $22.00, to pay at handover."}],"seconds":0.00466266699913831}');
INSERT INTO "turn" VALUES(5,'customer','2027-01-08 19:00:00.000000',NULL,'a tea','Here is your order:
1 × Tea: $2.00
Total: $2.00
Delivery to 4 Mill Lane, in about 30 minutes.
The kitchen will be told of your allergy to sesame.
Shall I place it?',NULL,'{"engine":"reader","calls":[{"name":"add_items","arguments":{"items":[{"name":"Tea","quantity":1}]}}],"seconds":0.0012784250011463882}');
INSERT INTO "turn" VALUES(6,'another','2027-01-08 19:00:00.000000',NULL,'a coke','For the Cup Size of your Cola, would you like Small or Large?',NULL,'{"engine":"reader","calls":[{"name":"add_items","arguments":{"items":[{"name":"Cola","quantity":1}]}}],"seconds":0.0014127649992587976}');
INSERT INTO "turn" VALUES(7,'another','2027-01-08 19:00:00.000000',NULL,'talk to a person','I''ve asked the staff to look at this chat.',NULL,'{"engine":"reader","calls":[{"name":"call_staff","arguments":{},"result":"I''ve asked the staff to look at this chat."}],"seconds":0.0013008589994569775}');
CREATE INDEX ix_conversation_help_asked_at ON conversation (help_asked_at);
CREATE INDEX ix_conversation_updated_at ON conversation (updated_at);
CREATE INDEX ix_miss_at ON miss (at);
CREATE INDEX ix_miss_conversation_id ON miss (conversation_id);
CREATE INDEX ix_turn_at ON turn (at);
CREATE INDEX ix_turn_conversation ON turn (conversation_id, id);
CREATE INDEX ix_turn_message ON turn (conversation_id, message_id);
CREATE INDEX ix_placed_order_day ON placed_order (day);
CREATE INDEX ix_order_conversation ON placed_order (conversation_id, number);
CREATE INDEX ix_placed_order_status ON placed_order (status);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('placed_order',1);
COMMIT;
