"""Every word that the grammar knows, and the other ways of saying it."""

# Not from `calendar`, whose names follow the host's locale.
WEEKDAYS = (
    "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday",
)  # fmt: skip
MONTHS = (
    "january", "february", "march", "april", "may", "june", "july", "august",
    "september", "october", "november", "december",
)  # fmt: skip

_VALUES = (*range(1, 20), *range(20, 100, 10))
_CARDINALS = """one two three four five six seven eight nine ten eleven twelve thirteen
    fourteen fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty
    seventy eighty ninety"""
_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh
    twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth
    twentieth thirtieth"""
_PLAIN = """after ago all am and at before between by couple during early end eve every
    except few for from half halloween hundred in last late later mid midnight moment
    new next noon now of on once other past pm rest right same start the this thousand
    thanksgiving memorial independence boxing
    time to today tomorrow weekday weekdays weekend weekends within yesterday"""
_UNITS = "minute hour day week month year fortnight quarter"
_PARTS = "morning afternoon evening night"
_SYNONYMS = {
    "": "please about approximately roughly exactly sharp ish sometime just whole more",
    "0": "zero oh o",
    "a": "a an another",
    "at": "around @",
    "and": "&",
    "coming": "coming upcoming",
    "couple": "pair",
    "during": "over throughout",
    "every": "each",
    "every day": "daily everyday",
    "every hour": "hourly",
    "every night": "nightly",
    "every week": "weekly",
    "every fortnight": "fortnightly",
    "every month": "monthly",
    "every year": "yearly annually",
    "hour": "h hr hrs",
    "last": "previous",
    "later": "hence",
    "mid": "middle",
    "mid afternoon": "midafternoon",
    "mid morning": "midmorning",
    "minute": "m min mins",
    "labor": "labor labour",
    "next": "following",
    "noon": "midday noonish noontime lunchtime",
    "now": "currently immediately",
    "oclock": "oclock o'clock clock",
    "seconds": "seconds s sec secs",
    "start": "beginning",
    "starting": "starting commencing",
    "this": "current",
    "this night": "tonight tonite",
    "night": "overnight nite nighttime",
    "thursday": "thur thurs",
    "tomorrow": "tomorrows tmr tmrw tomorow tommorow tommorrow",
    "today": "todays",
    "tuesday": "tues",
    "until": "until till til through thru",
    "wednesday": "weds",
    "week": "wk wks",
    "weekday": "workday",
    "weekdays": "workdays",
    "september": "sept",
    "christmas": "christmas xmas",
    "valentine": "valentine valentines",
}

SPELLINGS: dict[str, str] = {
    **{word: word for word in _PLAIN.split()},
    **{word: str(n) for word, n in zip(_CARDINALS.split(), _VALUES, strict=True)},
    **{word: f"{n}th" for word, n in zip(_ORDINALS.split(), _VALUES, strict=False)},
    **{unit + s: unit for unit in _UNITS.split() for s in ("", "s")},
    **{word + s: word + s for word in (*WEEKDAYS, *_PARTS.split()) for s in ("", "s")},
    **{word: name for name in (*WEEKDAYS, *MONTHS) for word in (name, name[:3])},
    **{word: usual for usual, words in _SYNONYMS.items() for word in words.split()},
}
"""A word as the grammar spells it: numbers are digits, and ordinals end in "th"."""
