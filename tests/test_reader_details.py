"""The address that the reader puts on an order."""

import pytest

from tests.support.shops import cart_of


@pytest.mark.parametrize(
    ("conversation", "address"),
    [
        (
            "a tea to 12 Lemon Chicken Road, Apt 4B, Springfield IL 62704 please",
            "12 Lemon Chicken Road, Apt 4B, Springfield IL 62704",
        ),
        ("deliver to 221B Baker Street London NW1 6XE and add a tea", "221B Baker Street London NW1 6XE"),
        ("my address is 4 Pepper Row, one tea please", "4 Pepper Row"),
        ("a tea for delivery | 1550 W 23rd St #4B", "1550 W 23rd St #4B"),
        ("a tea to 1 High St | not 1 High St, 45 Oak Road", "45 Oak Road"),
        ("a tea to 1 High St | the address is wrong | checkout", "1 High St"),
        ("a tea for delivery | Rose Cottage, Mill Lane", "Rose Cottage, Mill Lane"),
        ("a tea for delivery | flat 2, 14 Rice Street", "flat 2, 14 Rice Street"),
        ("a tea to 5 Mill Lane, SO14 7DU", "5 Mill Lane, SO14 7DU"),
        ("a tea to 5 Mill Lane, Tulsa OK 74103 please", "5 Mill Lane, Tulsa OK 74103"),
        ("a tea to 5 Mill Lane, Ottawa ON K1A 0B1", "5 Mill Lane, Ottawa ON K1A 0B1"),
        *(
            (f"a tea for delivery | {address}", address)
            for address in (
                "12-55 King St, Toronto",
                "45 104 Ave NW, Edmonton",
                "2/1, 45 Byres Road, Glasgow G11 5RG",
                "The Old Rectory, Church Lane, Little Snoring, Norfolk NR21 0HZ",
                "55 Bloor St W, Toronto",
                "Level 2, 100 George Street, The Rocks NSW 2000",
                "Top floor flat, 9 Water Lane, Bristol BS4 5AW",
            )
        ),
        ("a tea for delivery | home | 3 crab rangoon | 12 Main St, Little Rock, AR", "12 Main St, Little Rock, AR"),
        ("a tea for delivery | I used to be at 5 Elm St but now it's 9 Oak Rd", "9 Oak Rd"),
        ("a tea to 12 Oak St, Apt 3, Boston | sorry 14 Oak St", "14 Oak St, Apt 3, Boston"),
        ("a tea to 12 Oak St. Ring the bell", "12 Oak St"),
        ("a tea to Flat 3, 12 Oak St | deliver to 12 Oak St", "12 Oak St"),
        ("a tea to 12-55 King St", "12-55 King St"),
        ("a tea to 9 King St. Leeds. LS6 2AB", "9 King St. Leeds. LS6 2AB"),
        ("a tea to 5 Oak Ave, second floor, Boston MA", "5 Oak Ave, second floor, Boston MA"),
        ("a tea for delivery | sure, it's 12 High Street", "12 High Street"),
        ("a tea for delivery | flat 4 | 12 High Street", "flat 4, 12 High Street"),
        ("a tea to 12 High Street | flat 4 | LS1 4AB", "flat 4, 12 High Street, LS1 4AB"),
        ("a tea to Flat 3, 12 High Street | flat 5 not flat 3", "flat 5, 12 High Street"),
        ("a tea to 12 High Street, Leeds | sorry it's 14 High Street", "14 High Street, Leeds"),
        ("a tea to 1 High St | I want to place an order for that | checkout", "1 High St"),
        ("a tea for delivery | Unit 2, 7 Rice Court", "Unit 2, 7 Rice Court"),
        ("a tea to 1 High St | sorry, 2 High St", "2 High St"),
    ],
)
def test_address(say, conversation, address):
    answer = say(f"{conversation} | yes")
    assert (cart_of(answer), answer.order.address) == ("1 Tea", address)
