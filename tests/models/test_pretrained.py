import pytest

from ivqa.core.errors import IvqaError
from ivqa.models.pretrained import loading


@pytest.mark.parametrize(
    ("error", "is_vlm", "message"),
    [
        (OSError("No such\n  file."), False, "mine: cannot be loaded (No such file). Mend it."),
        (MemoryError(), False, "mine: does not fit in memory. Try a smaller model."),
        (RuntimeError("CUDA out of memory"), True, "mine: does not fit in memory. Try --quantize 4bit, or more GPUs."),
        (ValueError("Set trust_remote_code"), False, "mine: cannot be loaded (Set trust_remote_code). Mend it."),
    ],
)
def test_a_load_error_suggests_only_flags_that_the_model_takes(error, is_vlm, message):
    with pytest.raises(IvqaError) as raised, loading("mine", "Mend it.", is_vlm=is_vlm):
        raise error
    assert str(raised.value) == message


def test_a_bug_keeps_its_traceback():
    with pytest.raises(AttributeError), loading("mine"):
        raise AttributeError
