"""Numbers as people write them. Each stands beside its meaning, or the cause of its refusal."""

NO_NUMBER, TWO_WAYS = "must be a number", "can be read in two ways"

AMOUNTS = {
    **dict.fromkeys(["1000", "1e3", "1,000", "1 000", "1\u202f000", "1'000", "$1,000"], 1000),
    **dict.fromkeys(["1.000,50", "1,000.50", "1 000,5 €"], 1000.5),
    **dict.fromkeys(["0.5", ".5", "0,5", "0,50€"], 0.5),
    **dict.fromkeys(["$100", "$ 100", "100$", "£100", "₹100", "100bb", "100 BB"], 100),
    **dict.fromkeys(["0.125", "0,125", "€0.125"], 0.125),
    **dict.fromkeys(["1,000,000", "1.000.000", "10,00,000"], 1_000_000),
    "€5": 5,
    "1.125": 1.125,
    "12,3456": 12.3456,
    **dict.fromkeys(["€1.000", "1.125 €"], TWO_WAYS),
    **dict.fromkeys(["-5", "5k", "5%", "nan", "inf", "$", "bb", "$5bb", "1 00"], NO_NUMBER),
    **dict.fromkeys(["50,30,20", "1.000.5", "1,000,5", "1000,000", "+1,000", "1e19"], NO_NUMBER),
}

# With spaces between the numbers, as a shell and the page part them.
LISTS = {
    **dict.fromkeys(["5000 3000", "5,000 3,000", "5000, 3000", "5,000, 3,000"], (5000, 3000)),
    **dict.fromkeys(["$5,500 $3,200", "5'500 3'200", "5,500, 3,200"], (5500, 3200)),
    **dict.fromkeys(["12,5 9,25", "12.5 9.25", "€12,50 9,25€"], (12.5, 9.25)),
    "1.000,50 500": (1000.5, 500),
    "1.125 0.375": (1.125, 0.375),
    "0,375 0,125": (0.375, 0.125),
    "5,000": (5000,),
    **dict.fromkeys(["50,30,20", "500,300,200", "65,35", "650,350", "$65,35"], TWO_WAYS),
    **dict.fromkeys(["5000,3000 2000", "50,30, 20", "12,5 9,125"], TWO_WAYS),
    **dict.fromkeys(["5.000 3.000", "5 000 3 000"], TWO_WAYS),
    **dict.fromkeys(["50,30,20 10", "5k 3k", "10bb 5bb", "5 -5"], NO_NUMBER),
    "$50 €30": "different units",
}

COUNTS = {
    **dict.fromkeys(["1000", "1,000", "1 000", "1e3", "1000.0"], 1000),
    **dict.fromkeys(["1,5", "$100", "1e999999999", "many"], "must be a whole number"),
}
