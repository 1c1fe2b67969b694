import json
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ivqa.core.errors import IvqaError
from ivqa.scoring.baselines import chance, constant_replies, prior_estimate
from ivqa.scoring.boxes import CONVENTIONS, count_matches, overlaps, resolve_convention
from ivqa.scoring.intervals import mean_interval, mean_of, ratio_estimate, score_of
from ivqa.scoring.read_boxes import read_boxes
from ivqa.scoring.replies import read_reply
from ivqa.scoring.summary import summarise_tasks
from ivqa.scoring.text.overlap import bleu_4, cider_d, overlap_scores, rouge_l
from ivqa.scoring.verdicts import rotations
from tests.scoring.cases import case_of, scored


def test_overlap_metrics_match_the_reference_scorer(shared):
    golden = json.loads((shared / "vlm/cider_golden.json").read_text())
    items = golden["items"]
    candidates = [item["candidate"].split() for item in items]
    references = [[text.split() for text in item["references"]] for item in items]
    ciders, rouges = cider_d(candidates, references), list(map(rouge_l, candidates, references))
    for item, cider, rouge, candidate, own in zip(items, ciders, rouges, candidates, references, strict=True):
        ours = {"cider_d": cider, "rouge_l": rouge, "bleu_4": bleu_4([candidate], [own])}
        assert ours == pytest.approx({name: item[name] for name in ours}, abs=1e-6), item["id"]
    corpus = {"cider_d": np.mean(ciders), "rouge_l": np.mean(rouges), "bleu_4": bleu_4(candidates, references)}
    assert corpus == pytest.approx(golden["corpus"], abs=1e-6)


def test_bleu_by_hand():
    # 4 of 5 words, 3 of 4 pairs, 2 of 3 triples and 1 of 2 fours match, and 5 words stand for 6.
    assert bleu_4(["abcdx"], [["abcdef"]]) == pytest.approx((1 / 5) ** (1 / 4) * np.exp(1 - 6 / 5))
    assert bleu_4(["abcd"], [["wxyz", "abcd"]]) == pytest.approx(1)
    assert bleu_4(["aaaaa"], [["aaaa"]]) == pytest.approx((4 / 5 * 3 / 4 * 2 / 3 * 1 / 2) ** (1 / 4))  # clipped


def test_rouge_by_hand():
    assert rouge_l("axc", ["abcd"]) == pytest.approx(2.44 * (2 / 3) * (1 / 2) / (1 / 2 + 1.44 * 2 / 3))
    assert rouge_l("abc", ["abcdef", "b"]) == pytest.approx(1)  # precision from one reference, recall from the other
    assert rouge_l("cba", ["abc"]) == pytest.approx(1 / 3)


def test_cider_by_hand():
    assert cider_d(["abcd", "ab"], [["abcd"], ["wxyz"]]) == pytest.approx([10, 0])
    # Every n-gram weighs log 2. The cosines are 2 / sqrt(2 * 4) for words and 1 / sqrt(3) for pairs.
    expected = 10 * (2 / 8**0.5 + 1 / 3**0.5) / 4 * np.exp(-(2**2) / 72)
    assert cider_d(["ab", ""], [["abcd"], ["wxyz"]])[0] == pytest.approx(expected)
    assert cider_d(["a", "a"], [["ab"], ["ac"]]) == [0, 0]  # a word that every reference has weighs nothing


def test_iou_by_hand():
    found = overlaps([(0, 0, 10, 10)], [(5, 0, 15, 10), (0, 0, 10, 5), (10, 0, 20, 10), (10, 10, 0, 0)])
    assert found[0] == pytest.approx([1 / 3, 1 / 2, 0, 0])
    assert [count_matches([(0, 0, 10, 10)], [(0, 0, 10, side)]) for side in (5, 4.9)] == [1, 0]


@pytest.mark.parametrize(
    ("name", "reply"),
    [
        ("xyxy_1000", "[250, 500, 750, 1000]"),
        ("xyxy_unit", "[0.25, 0.5, 0.75, 1.0]"),
        ("xyxy_unit_padded", "[0.25, 0.5, 0.75, 0.75]"),
        ("xyxy_pixels", "[50, 50, 150, 100]"),
        ("yxyx_1000", "[500, 250, 1000, 750]"),
        ("paligemma", "<loc0512><loc0256><loc1024><loc0768>"),
    ],
)
def test_conventions_by_hand(name, reply):
    assert read_reply("boxes", reply, None, name, (400, 200), (200, 100)) == [pytest.approx((100, 100, 300, 200))]


def test_the_first_convention_given_wins():
    assert (resolve_convention(None, "florence", "paligemma"), resolve_convention(None)) == ("florence", "xyxy_1000")
    with pytest.raises(IvqaError, match="Did you mean"):
        resolve_convention("florense")


def test_empty_replies_overlap_nothing_and_a_lone_cider_is_undefined():
    assert overlap_scores(["", ""], [["a b c"], ["e f g"]]) == pytest.approx({"cider_d": 0, "bleu_4": 0, "rouge_l": 0})
    assert overlap_scores(["a b c d"], [["a b c d"]])["cider_d"] is None


@pytest.mark.parametrize("name", [name for name, rules in CONVENTIONS.items() if not rules.log_sizes])
@pytest.mark.parametrize("size", [(1920, 1080), (600, 1400)])
@pytest.mark.parametrize("longest", [224, 896])
@given(corners=st.lists(st.floats(0, 1), min_size=4, max_size=4))
def test_a_box_comes_back_from_its_target_text_within_a_grid_step(name, size, longest, corners):
    (x1, x2), (y1, y2) = (sorted(share * side for share in corners[at::2]) for at, side in enumerate(size))
    frame = tuple(round(side * longest / max(size) / 28) * 28 for side in size)
    rules = CONVENTIONS[name]
    step = max(size) / {None: longest, 1: 1000}.get(rules.scale, rules.scale)
    [box] = read_reply("boxes", rules.write([(x1, y1, x2, y2)], size, frame), None, name, size, frame)
    assert box == pytest.approx((x1, y1, x2, y2), abs=step * 1.001)


@given(centre=st.tuples(st.floats(0, 1), st.floats(0, 1)), sides=st.tuples(st.floats(0.03, 0.8), st.floats(0.03, 0.8)))
def test_a_box_with_log_sizes_comes_back_within_half_a_step(centre, sides):
    size, rules = (600, 1400), CONVENTIONS["cxcy_80_log_wh"]
    centre, sides = np.multiply(centre, size), np.multiply(sides, size)
    [numbers] = read_boxes(rules.write([(*(centre - sides / 2), *(centre + sides / 2))], size))
    first, last = np.reshape(rules.to_pixels(numbers, size), (2, 2))
    assert (abs((first + last) / 2 - centre) <= np.divide(size, 160) + 1e-6).all()
    assert (abs(np.log2((last - first) / sides)) <= 0.2501).all()


def test_boxes_are_matched_for_the_most_pairs_and_not_greedily():
    assert count_matches([(0, 0, 10, 10), (0, -4, 10, 8)], [(0, 0, 10, 9), (0, 2, 10, 14)]) == 2


def test_box_f1_pools_so_that_a_right_none_earns_nothing_and_a_false_box_costs():
    present, absent = case_of("boxes", "box_f1", answer_boxes=[(0, 0, 100, 100)]), case_of("boxes", "box_f1")
    found = scored(present, "[0,0,100,100]")
    assert score_of([scored(present, "none"), scored(absent, "none")]).value == 0
    assert score_of([found, scored(absent, "none")]).value == 1
    assert score_of([found, scored(absent, "[0,0,9,9]")]).value == score_of([found, scored(absent, "")]).value == 2 / 3


def counts(*answers):
    return [case_of("count", cluster=str(at), answer=str(n), answer_count=n) for at, n in enumerate(answers)]


def test_chance_and_prior_by_hand():
    cases = counts(1, 1, 1, 2, 9)
    assert (chance(cases), prior_estimate(cases).value) == pytest.approx((0.16, 0.6))
    orders = [["cat", "dog"], ["dog", "cat"]] * 2
    first = [case_of("choice", cluster=str(at), options=one, answer_indices=[0]) for at, one in enumerate(orders)]
    assert (chance(first), prior_estimate(first).value) == (0.5, 1)
    assert prior_estimate(first, constant_replies(first, circular=True), circular=True).value == 0.5


def test_the_prior_does_not_take_an_images_own_answer():
    assert prior_estimate(counts(6, 7, 8, 9)).value == prior_estimate(counts(7)).value == 0
    boxes = [case_of("boxes", "box_f1", str(at), answer_boxes=[(at, at, at + 9, at + 9)]) for at in (0, 100, 200)]
    assert prior_estimate(boxes).value == 0


def test_the_prior_fits_each_form_on_the_training_split():
    cases = [case_of("count", cluster=form, form=form, answer=form, answer_count=int(form)) for form in "1234"]
    assert (prior_estimate(cases).value, prior_estimate(cases, constant_replies(cases)).value) == (0.25, 1)


def random_cases(draws):
    """Few images and many answers, so that replies which were fitted elsewhere are seldom right."""
    words, cases = ["none", "sitting down", "running", "cycling uphill", "rowing", "eating", "reading", "diving"], []
    for image in map(str, range(draws.integers(1, 12))):
        options, form = draws.permutation(words)[: draws.integers(2, 6)].tolist(), draws.choice(["hands", "crutches"])
        count, right = int(draws.integers(4)), [int(draws.integers(len(options)))]
        cases.append(case_of("choice", cluster=image, form=f"which {form}", options=options, answer_indices=right))
        cases.append(case_of("count", cluster=image, form=form, answer=str(count), answer_count=count))
    return cases


@pytest.mark.parametrize("circular", [False, True])
@pytest.mark.parametrize("seed", range(20))
def test_no_prior_lies_below_a_blind_rule(seed, circular):
    draws = np.random.default_rng(seed)
    cases, training = random_cases(draws), random_cases(draws)
    choices = [lambda one, reply=reply: reply for reply in [*"ABCDE", "none", "rowing"]]
    choices += [lambda one: one.options[-1], lambda one: max(one.options, key=len)]
    numbers = [lambda one: "0", lambda one: "3", lambda one: "2" if one.form == "hands" else "0"]

    def earned(rules, kind):
        def is_right(case, rule):
            asked = rotations(case.question) if circular else [case.question]
            return all(scored(replace(case, question=one), rule(one)).earned for one in asked)

        return max(sum(is_right(case, rule) for case in cases if case.question.kind == kind) for rule in rules)

    best = (earned(choices, "choice") + earned(numbers, "count")) / len(cases)
    for fitted in (None, constant_replies(training, circular)):
        assert prior_estimate(cases, fitted, circular).value >= max(best, chance(cases, circular)) - 1e-9


def test_a_prior_that_was_fitted_badly_is_raised_to_the_usual_word_or_box():
    words = [case_of("text", "fact_f1", str(at), answer=answer) for at, answer in enumerate(["no", "no", "yes", "red"])]
    assert prior_estimate(words, {"t": {"f": "blue"}}).value == 0.5
    boxes = [case_of("boxes", "box_f1", str(at), answer_boxes=[(at, at, 99, 99)]) for at in (0, 1, 2, 90)]
    assert prior_estimate(boxes, {"t": {"f": "none"}}).value == 0.75


def test_pointing_and_mean_iou_by_hand():
    two = case_of("boxes", "box_f1", answer_boxes=[(0, 0, 100, 100), (500, 500, 600, 600)])
    one, absent = case_of("boxes", "box_f1", "b", answer_boxes=[(0, 0, 100, 100)]), case_of("boxes", "box_f1", "c")
    # Two centres lie in the first true box, which counts once, and the better of them has an IoU of 1/4.
    verdicts = [scored(two, "[0,0,50,50] [40,40,60,60]"), scored(one, "[90,90,10,10]"), scored(absent, "[0,0,9,9]")]
    task = summarise_tasks({"t": verdicts})[1]["t"]
    assert (task.value, task.pointing, task.mean_iou) == pytest.approx((0, 2 / (4 + 2 + 1), 0.25 / 3))
    assert task.pointing_ci[0] < task.pointing < task.pointing_ci[1]


def test_the_overall_prior_is_the_mean_of_the_tasks():
    tasks = {name: [scored(case, "2") for case in counts(*[n, n, n, 2])] for name, n in [("a", 1), ("b", 2)]}
    overall, _ = summarise_tasks(tasks)
    assert (overall.value, overall.prior) == ((0.25 + 1) / 2, (0.75 + 1) / 2)
    assert overall.prior_ci[0] < overall.prior < overall.prior_ci[1]


def overall_coverage(skills, images):
    """Half of the answers follow their image's difficulty, and a task is asked of half of the images, or more."""
    draws, covered, plain = np.random.default_rng(2), [], []
    for _ in range(500):
        difficulty, scores = draws.random(images), []
        for skill, share in zip(skills, [0.5, 0.8, 1, 1, 1, 1, 0.9, 0.9], strict=True):
            right = np.where(draws.random(images) < 0.5, difficulty, draws.random(images)) < skill
            scores.append(ratio_estimate((image, right[image], 1) for image in range(round(share * images))))
        for hits, (low, high) in ((covered, mean_interval(scores)), (plain, mean_of(scores).interval())):
            hits.append(low <= np.mean(skills) <= high)
    return np.mean(covered), np.mean(plain)


@pytest.mark.parametrize("images", [20, 100])
@pytest.mark.parametrize("skills", [[0.003, 0.01, 0.41, 0.14, 0.7, 0.31, 0.19, 0.08], [0.05] * 8, [0.97] * 8])
def test_the_overall_interval_covers_the_truth(skills, images):
    coverage, _ = overall_coverage(skills, images)
    print(f"{images} images, mean score {np.mean(skills):.2f}: {coverage:.3f}")
    assert 0.93 <= coverage <= 0.99


def test_the_simulation_fails_an_overall_interval_from_the_influences_alone():
    assert overall_coverage([0.05] * 8, 20)[1] < 0.92


def correlated_scores(draws, skill, images):
    """An image's questions share its difficulty, and images have from 1 to 8 questions."""
    counts = draws.integers(1, 9, images)
    return draws.binomial(counts, draws.beta(skill * 1.5, (1 - skill) * 1.5, images)), counts


@pytest.mark.parametrize(("skill", "images"), [(0.5, 200), (0.15, 200), (0.85, 60), (0.3, 30)])
def test_intervals_cover_the_truth_95_times_in_100(skill, images):
    draws, covered, naive = np.random.default_rng(0), [], []
    for _ in range(2000):
        right, counts = correlated_scores(draws, skill, images)
        estimate = ratio_estimate(zip(range(images), right.tolist(), counts.tolist(), strict=True))
        low, high = estimate.interval()
        covered.append(low <= skill <= high)
        naive.append(abs(estimate.value - skill) <= 1.96 * np.sqrt(skill * (1 - skill) / counts.sum()))
    assert 0.93 <= np.mean(covered) <= 0.97
    assert np.mean(naive) < 0.85  # the simulation is correlated enough to fail an interval that ignores it


def test_paired_intervals_cover_the_true_difference():
    draws, covered = np.random.default_rng(1), []
    for _ in range(2000):
        better, counts = correlated_scores(draws, 0.5, 100)
        scores = [better, draws.binomial(better, 0.8)]
        first, second = (ratio_estimate(zip(range(100), one.tolist(), counts.tolist(), strict=True)) for one in scores)
        low, high = (first - second).difference_interval()
        covered.append(low <= 0.1 <= high)
    assert 0.93 <= np.mean(covered) <= 0.97


@given(st.lists(st.tuples(st.integers(0, 5), st.floats(0, 1)), min_size=1))
def test_an_interval_holds_its_score_and_lies_within_0_and_1(shares):
    estimate = ratio_estimate((cluster, earned, 1) for cluster, earned in shares)
    low, high = estimate.interval()
    assert 0 <= low <= estimate.value <= high <= 1 + 1e-12


def test_two_runs_that_never_differ_still_get_an_interval():
    nothing = ratio_estimate((image, 0, 1) for image in range(100))
    assert (nothing - nothing).difference_interval() == pytest.approx((-0.038, 0.038), abs=0.001)


def test_with_one_question_an_image_the_standard_error_is_the_textbook_one():
    scores = [1, 0, 0.5, 1, 1]
    estimate = ratio_estimate((image, score, 1) for image, score in enumerate(scores))
    assert estimate.standard_error == pytest.approx(np.std(scores, ddof=1) / np.sqrt(len(scores)))
