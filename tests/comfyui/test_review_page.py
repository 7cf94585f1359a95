"""review.html and report.html in the browser, which are here because the tests of the front end share one."""

from gtl_training.clips import INFO, Clip, ClipInfo
from gtl_training.evaluation.report import PAGE, ClipResult, Report
from gtl_training.label.ledger import Outcome
from gtl_training.label.review import REVIEW, write_review
from gtl_training.rejections import REJECTED

NAMES = [f"Ann & Bo's walk/{number:06d}" for number in range(60)]


def test_the_worst_come_first_and_a_saved_rejection_reaches_the_trainer(browser, tmp_path):
    for number, name in enumerate(NAMES):
        confidence = {40: 0.1, 7: 0.5}.get(number, 0.99)
        warnings = ("Its caption is odd.",) if number == 50 else ()
        info = ClipInfo(confidence=confidence, notes=("Routine.", *warnings), warnings=warnings, summary="Still.")
        (tmp_path / name).mkdir(parents=True)
        (tmp_path / name / INFO).write_text(info.model_dump_json())
    (tmp_path / REJECTED).write_text(NAMES[59])
    write_review(tmp_path, [Outcome(recording="walk", clips=NAMES)])

    page = browser.new_page(viewport={"width": 390, "height": 800})
    page.goto((tmp_path / REVIEW).as_uri())
    headings = page.locator("h3").all_inner_texts()
    assert headings[:4] == [NAMES[40], NAMES[7], NAMES[50], NAMES[0]] and len(headings) == 24
    assert not page.get_by_text("Routine.").first.is_visible() and page.get_by_text("Its caption is odd.").is_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 390

    page.get_by_label("Reject", exact=True).nth(3).check()
    page.reload()
    page.select_option("#filter", "rejected")
    assert page.locator("h3").all_inner_texts() == [NAMES[0], NAMES[59]]
    with page.expect_download() as download:
        page.click("#save")
    download.value.save_as(tmp_path / download.value.suggested_filename)
    page.close()
    assert [name for name in NAMES if Clip(tmp_path / name).is_rejected()] == [NAMES[0], NAMES[59]]


def test_a_report_makes_players_only_for_the_clips_that_are_looked_at(browser, tmp_path):
    blank = {"caption": "", "has_reference": False, "metrics": {}, "notes": (), "plot": None, "verdict": None}
    clips = [ClipResult(name=name, video=f"{number}.mp4", **blank) for number, name in enumerate(NAMES)]
    Report(metrics={}, clips=clips, skipped={}).write(tmp_path)

    page = browser.new_page(viewport={"width": 390, "height": 800})
    page.goto((tmp_path / PAGE).as_uri())
    page.get_by_role("link", name=NAMES[40]).click()
    page.wait_for_selector("#clip-41 video[src='./40.mp4']")
    assert 0 <= page.locator("#clip-41 video").bounding_box()["y"] < 800
    assert page.locator("#clip-20 video, #clip-60 video").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.close()
