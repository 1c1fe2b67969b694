"""Keeping a few cases of a slow, parametrised test in `make test`, and the rest in `make test-all`."""

import pytest


def first_always(cases, count):
    return _marked(cases, lambda index: index < count)


def one_in(step, cases):
    return _marked(cases, lambda index: index % step == 0)


def _marked(cases, is_kept):
    return [
        pytest.param(*(case if isinstance(case, tuple) else [case]), marks=() if is_kept(n) else pytest.mark.exhaustive)
        for n, case in enumerate(cases)
    ]
