"""What a learner's pages show first, and the formulas that come later."""

import re
from xml.etree import ElementTree

import pytest
from django.template import Context, Template

from agents.lab import all_subjects, get_subject
from playground.common.paths import pages_folder
from playground.lab import limits, wording
from playground.lab.models import Run

JARGON = re.compile(r"[αβγδλπσ]|[Cc]oherence|\bnats\b|\bTD error")


def typeset(formula):
    return Template("{% load formulas %}{% math %}" + formula + "{% endmath %}").render(Context())


@pytest.mark.parametrize("subject", all_subjects(), ids=lambda subject: subject.name)
def test_a_learner_opens_on_plain_choices_and_its_lesson_on_a_picture_and_words(subject, lab):
    form = lab.client.get(f"/lab/learners/{subject.name}/").text
    first_sight = re.sub(r"<details class=\"lab-settings\">.*</details>", "", form, flags=re.S)
    assert first_sight.count('class="choice"') in (2, 3)
    assert not JARGON.search(first_sight)
    shown = [curve for curve in subject.curves if not curve.is_for_experts]
    assert not JARGON.search(" ".join(curve.title + curve.explanation for curve in shown))

    lesson = lab.client.get(f"/lab/learners/{subject.name}/lesson").text
    assert lesson.index(subject.picture) < lesson.index("lab-example") < lesson.index("<math")
    assert not JARGON.search(lesson[: lesson.index("The exact rule")])
    ElementTree.parse(pages_folder() / "static" / subject.picture)


@pytest.mark.parametrize(("name", "factor"), [("ase-ace", 10), ("anderson", 10), ("samuel", 1.15)])
def test_in_a_short_run_the_first_choice_ends_far_ahead(name, factor):
    subject, strengths = get_subject(name), []
    for preset in subject.presets:
        experiment = subject.start(preset.changes | {subject.length: subject.short_length}, seed=1)
        *_, last = experiment.learner
        strengths.append((last.metrics | experiment.measure())[subject.curves[0].metric])
    assert strengths[0] > factor * max(strengths[1:])


def test_settings_unfold_for_a_link_that_is_no_plain_choice_and_for_a_fault(lab):
    def is_unfolded(answer):
        return '<details class="lab-settings" open>' in answer.text

    assert not is_unfolded(lab.client.get("/lab/learners/2048/?tuples=pairs"))
    assert is_unfolded(lab.client.get("/lab/learners/2048/?tuples=pairs&optimism=5"))
    assert is_unfolded(lab.submit(learning_rate=99))


def test_a_run_is_named_after_its_choice(lab):
    assert wording.title_of(lab.start(million_moves=70)) == "Two tiles"
    assert "Optimistic start: 5" in wording.title_of(lab.start(million_moves=70, optimism=5))


def test_a_race_starts_a_short_run_of_every_choice_or_of_none(lab, monkeypatch):
    assert lab.submit(compare="", seed=7).url.count("run=") == 3
    runs = {
        run.name: (run.values["tuples"], run.values["million_moves"], run.seed)
        for run in Run.objects.all()
    }
    assert runs == {
        "Five tiles": ("fives-and-squares", 10, 7),
        "Four tiles": ("rows-and-squares", 10, 7),
        "Two tiles": ("pairs", 10, 7),
    }
    monkeypatch.setattr(limits, "RUNS_KEPT", 5)
    assert "You can keep 5 runs" in lab.submit(compare="").text
    assert Run.objects.count() == 3


@pytest.mark.parametrize(
    ("formula", "part"),
    [
        ("[a + 1]/[b]", "<mfrac><mrow><mi>a</mi> <mo"),
        ("e^[-0,5]", "<msup><mi>e</mi><mrow><mn>−0,5</mn></mrow></msup>"),
        ("w_1 tanh(s′)", "<msub><mi>w</mi><mn>1</mn></msub> <mi>tanh</mi>"),
        ("r̂ = 1e-05", "</mover></math><wbr><math"),
        ('"a <b>"', "<mtext>a &lt;b&gt;</mtext>"),
    ],
)
def test_formulas_are_typeset(formula, part):
    assert part in typeset(formula)
