"""Hand-made plans, for tests that need one particular body."""

from ivqa.body.parts import SITES
from ivqa.render.character import BARE, LENGTHS, Character, Difference, designs_for
from ivqa.render.plan import Plan
from ivqa.render.synth import render_plan

SITE_NAMED = {site.name: site for site in SITES}


def difference(site, fitting=BARE):
    segment = SITE_NAMED[site].segment
    return Difference(SITE_NAMED[site], fitting, sum(LENGTHS[segment]) / 2, designs_for(segment, fitting)[0])


def character(*differences, action="standing", stance="standing", view="front", left_handed=False, body=0):
    return Character(1, body, "medium", view, differences, action, stance, left_handed)


def portrait(one, flipped=False, size=256):
    return render_plan(Plan(1, (one,), flipped=flipped, in_full_view=True), "portrait.jpg", size, draft=True)


def parts_by_label(scene):
    return {part.label: part for part in scene.parts()}
