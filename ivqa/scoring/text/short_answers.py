"""Short answers such as "T64" or "carbon fibre": scored as right or wrong, whatever other words the reply has."""

import re
from collections.abc import Iterable

from ivqa.core.iterables import grouped
from ivqa.extraction.claims import read_claims
from ivqa.extraction.terms import read_terms, with_plain_levels
from ivqa.questions.question import Question
from ivqa.scoring.cues import first_sentence, is_negated, is_refusal, marked_answers
from ivqa.scoring.read_choices import named_options, option_words
from ivqa.scoring.text.overlap import tokenise

MOST_WORDS = 4
LARGEST_VOCABULARY = 200
_HEDGE = re.compile(r"\b(?:or|either)\b|\w ?/ ?\w", re.IGNORECASE)
_OPPOSITES = ({"left", "right", "both"}, {"above", "below"}, {"upper", "lower"})


def is_short(reference: str) -> bool:
    # Chinese and Japanese have no spaces, so each of their characters counts as half a word.
    return 0 < len(option_words(reference)) + len(re.findall("[\u3040-\u9fff]", reference)) // 2 <= MOST_WORDS


def set_vocabularies(questions: Iterable[Question]) -> None:
    """Give each text question with a short answer the short answers of its task, or its own if those are many."""
    tasks = grouped((one.task, one) for one in questions if one.kind == "text" and all(map(is_short, one.references)))
    for group in tasks.values():
        vocabulary = sorted({reference for question in group for reference in question.references})
        for question in group:
            question.vocabulary = vocabulary if len(vocabulary) <= LARGEST_VOCABULARY else question.references


def gives_short_answer(text: str, question: Question) -> bool:
    """Whether the reply names a short reference, and neither denies it nor offers a rival beside it."""
    text, vocabulary = with_plain_levels(text), map(with_plain_levels, question.vocabulary)
    right = {tuple(option_words(one)): one for one in map(with_plain_levels, filter(is_short, question.references))}
    if tuple(option_words(text)) in right:
        return True
    if not right:
        return False
    rivals = {tuple(option_words(one)): one for one in [*vocabulary, *_lookalikes(text, right.values())]}
    options = [*right.values(), *(one for words, one in rivals.items() if words not in right)]
    for passage in (*map(first_sentence, marked_answers(text)), first_sentence(text), text):
        named = {one.option for one in named_options(passage, options) if not is_negated(passage, one.start, one.end)}
        if named := named or {index for index, option in enumerate(options) if _is_paraphrase(passage, option)}:
            words = {word for index in named for word in option_words(options[index])}
            is_hedged = _HEDGE.search(passage) and not any(map(_HEDGE.search, right.values())) and len(named) == 1
            is_split = any(words & pair and pair & set(tokenise(passage)) - words for pair in _OPPOSITES)
            return max(named) < len(right) and not (is_hedged or is_split or is_refusal(passage))
    return False


def _lookalikes(text: str, references: Iterable[str]) -> list[str]:
    """Codes of the reference's shape, such as T62 beside T64, are rivals even where the vocabulary lacks them."""
    shapes = {_shape(reference) for reference in references if re.search(r"\d", reference)}
    return [word for word in re.findall(r"[^\W_]+", text) if _shape(word) in shapes]


def _shape(code: str) -> str:
    return re.sub(r"\d+", "0", re.sub(r"[^\W\d]", "a", code.strip(" .")))


def _is_paraphrase(text: str, option: str) -> bool:
    """Only an option that our vocabulary reads whole can be given in other words: "riding a bike" for "cycling"."""
    claims = read_claims(option)
    sides = {term.value for term in read_terms(option) if term.role == "side"}
    is_whole = all(term.role != "word" for term in read_terms(option)) and (
        not sides or any(claim.side for claim in claims)
    )
    return bool(claims) and is_whole and claims <= read_claims(text)
