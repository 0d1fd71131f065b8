"""What a column's values mean: numbers, categories, or steps on a scale."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping

from connpredict.errors import InputError, some_of
from connpredict.inputs.numerals import readings

Value = float | str

# YAML turns these words into booleans, so a config can't tell them apart.
BOOLEANS = {"yes": "true", "on": "true", "no": "false", "off": "false"}
SCALES = (
    ("very low", "low", "medium|middle|mid|moderate|intermediate", "high", "very high"),
    ("none", "mild", "moderate", "severe"),
    ("never", "rarely", "sometimes", "often", "always"),
    ("primary", "secondary", "tertiary"),
)
INTERVAL = re.compile(r"(\d+) ?(?:[-–] ?\d+|\+)")  # 22-25, 36+
DRESSED_NUMBER = re.compile(r"[$€£(<>~]? ?[+-]?\d[\d.,]*\s?[^\W\d]*[%€.)-]?")  # 12 kg, (3), 5%
MOST_CATEGORIES = 10


def token(value: object) -> Value:
    """The form in which a config's value and a table's cell are compared."""
    if isinstance(value, float):
        return value if value == value else "nan"
    word = " ".join(unicodedata.normalize("NFKC", str(value)).casefold().split()).rstrip(".")
    return next(iter(readings(word).values()), BOOLEANS.get(word, word))


def spell(value: Value) -> str:
    return value if isinstance(value, str) else f"{value:.15g}"


def one_spelling(texts: Mapping[str, str]) -> dict[str, str]:
    """Give "Female" and "female" the commoner of the two spellings."""
    counts = Counter(texts.values())
    tokens = {text: token(text) for text in counts}
    best = {tokens[text]: text for text in sorted(counts, key=lambda text: (counts[text], text))}
    return {subject: best[tokens[text]] for subject, text in texts.items()}


def one_type(values: Mapping[str, Value], where: str) -> dict[str, Value]:
    """All numbers or all text. Numbers with stray text among them are refused."""
    texts = {subject: value for subject, value in values.items() if isinstance(value, str)}
    words = set(texts.values())
    if not words:
        infinite = [subject for subject, value in values.items() if math.isinf(float(value))]
        if infinite:
            raise InputError(
                f"{where} is infinite for {some_of(infinite)}. Mend the table, or list the value "
                "under participants: missing."
            )
        return dict(values)
    mostly_numbers = 2 * len(texts) <= len(values) or 2 * len(words) <= len(set(values.values()))
    n_dressed = sum(bool(DRESSED_NUMBER.fullmatch(word)) for word in words)
    may_be_names = len(texts) == len(values) and len(words) <= MOST_CATEGORIES  # 3T and 7T
    if mostly_numbers or (2 * n_dressed > len(words) and not may_be_names):
        examples = {word: subject for subject, word in texts.items()}
        listed = some_of((f"'{word}' ({subject})" for word, subject in examples.items()), 5)
        raise InputError(
            f"{where} holds numbers, but also the text {listed}. Mend the table, or list the text "
            "under participants: missing or recode."
        )
    return dict(one_spelling({subject: spell(value) for subject, value in values.items()}))


def rank(words: set[str], where: str) -> dict[str, float]:
    """0, 1, 2... for text whose order is beyond doubt. Two values are in order either way."""
    orders = [{word: _step(word, scale) for word in words} for scale in SCALES]
    orders.append({word: int(m[1]) if (m := INTERVAL.fullmatch(word)) else -1 for word in words})
    steps = next((order for order in orders if len(set(order.values()) - {-1}) == len(words)), None)
    if steps is None and len(words) > 2:
        raise InputError(
            f"{where} holds text with no clear order: {some_of(sorted(words))}. Give each value "
            "a number under participants: recode."
        )
    in_order = sorted(words, key=steps.__getitem__ if steps else str.casefold)
    return {word: float(position) for position, word in enumerate(in_order)}


def _step(word: str, scale: tuple[str, ...]) -> int:
    plain = re.sub(r"[\s_-]+", " ", word.casefold())
    return next((step for step, names in enumerate(scale) if plain in names.split("|")), -1)
