"""Real Inspect and TRL on our exports. Neither is a dependency, so CI skips these: see CONTRIBUTING.md."""

import runpy

import pytest

import ivqa
from ivqa.data.loading import open_split
from tests.studio import reference, save_replies, with_sides_swapped

pytestmark = [pytest.mark.slow, pytest.mark.exhaustive]


def test_inspect_scores_an_export_as_we_do(studio_data, tmp_path):
    inspect = pytest.importorskip("inspect_ai")
    from inspect_ai.model import ModelOutput, ModelUsage, get_model
    from inspect_ai.solver._task_state import sample_state

    cases = open_split(studio_data, limit=12).cases()
    kinds = [
        reference,
        lambda case: with_sides_swapped(reference(case)),
        lambda case: "[0,0,500,500] or none",
        reference,
    ]
    replies = {case.question.id: kinds[number % 4](case) for number, case in enumerate(cases)}
    save_replies(tmp_path / "replies.jsonl", studio_data, lambda case: replies[case.question.id], limit=12)
    ours = ivqa.score_answers(tmp_path / "replies.jsonl", tmp_path / "run", data=studio_data, limit=12)

    def answer(messages, *_):
        assert messages[0].content[0].image.startswith("data:image/jpeg")
        output = ModelOutput.from_content("mockllm", replies[sample_state().sample_id])
        return output.model_copy(update={"usage": ModelUsage()})

    names = ivqa.export(studio_data, tmp_path / "out", "inspect", limit=12).names
    tasks, model = runpy.run_path(str(tmp_path / "out/tasks.py")), get_model("mockllm/model", custom_outputs=answer)
    logs = inspect.eval([tasks[name]() for name in names], model, log_dir=str(tmp_path / "logs"), display="none")
    assert [log.error for log in logs] == [None] * len(ours.tasks)
    theirs = {log.eval.task.removeprefix("ivqa_"): log.results.scores[0].metrics["pooled"].value for log in logs}
    print(len(cases), theirs)
    assert theirs == pytest.approx({name: task.value for name, task in ours.tasks.items()})
    assert 0 < ours.overall.value < 1


def test_trl_takes_two_grpo_steps_with_our_reward(studio_data, tiny_smolvlm, tmp_path):
    trl = pytest.importorskip("trl")
    import datasets

    ivqa.export(studio_data, tmp_path / "trl", "trl", splits=["test"], limit=2, image_size=64)
    rows = datasets.load_dataset(str(tmp_path / "trl"), split="test")
    small = {
        "num_generations": 2,
        "per_device_train_batch_size": 2,
        "max_completion_length": 6,
        "use_cpu": True,
        "bf16": False,
    }
    config = trl.GRPOConfig(tmp_path / "out", max_steps=2, logging_steps=1, save_strategy="no", report_to=[], **small)
    trainer = trl.GRPOTrainer(str(tiny_smolvlm), reward_funcs=ivqa.reward, args=config, train_dataset=rows)
    assert trainer.train().global_step == 2
    assert [0 <= line["rewards/reward/mean"] <= 1 for line in trainer.state.log_history[:2]] == [True, True]
