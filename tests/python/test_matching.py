import pickle
import shutil
from pathlib import Path

import numpy as np
import pytest
import topoprint as tp


def sample(name):
    return f"datasets/samples/prints/{name}.png"


@pytest.mark.parametrize("method", ["vortex", "fusion"])
def test_scores_equal_the_tools_from_any_input(tool, method):
    expected = tool("verify", sample("1_1"), sample("1_2"), "--method", method)
    gray = tp.decode(sample("1_1"))
    stored = tp.extract(gray, method=method)
    for given in (
        Path(sample("1_1")),
        Path(sample("1_1")).read_bytes(),
        memoryview(Path(sample("1_1")).read_bytes()),
        np.dstack([gray] * 3),
        stored,
        stored.to_bytes(),
    ):
        verdict = tp.verify(given, sample("1_2"), method=method)
        assert (verdict.score, verdict.decision) == (expected["score"], expected["decision"])


def test_a_verdict_is_true_for_a_match_and_pickles_and_draws_itself():
    verdict = pickle.loads(pickle.dumps(tp.verify(sample("1_1"), sample("1_2"))))
    assert verdict
    assert not tp.verify(sample("1_1"), sample("2_1"))
    assert "<svg" in verdict._repr_html_()
    assert len(verdict.details()["pairs"]) > 10
    assert "Match" in tp.verify(tp.synthesize("eye", 1, 1), tp.synthesize("eye", 1, 2))._repr_html_()


def test_refusals_name_the_file_and_leave_a_batch_whole(tmp_path):
    blank = tmp_path / "blank.png"
    blank.write_bytes(tp.encode_png(np.zeros((300, 300), np.uint8)))
    with pytest.raises(tp.TopoprintError, match=r"blank\.png: no fingerprint"):
        tp.quality(blank)
    good, bad = tp.Matcher().extract_each([sample("1_1"), blank])
    assert (good.captures[0]["kind"], bad.code) == ("scan", "no_fingerprint")
    with pytest.raises(tp.TopoprintError, match="a list of images"):
        tp.Matcher().extract_each(sample("1_1"))
    with pytest.raises(tp.TopoprintError, match=r"blank\.png: not a Topoprint gallery"):
        tp.GalleryFile(blank)


def test_the_stages_are_what_the_matchers_used():
    assert tp.vortex_stages(sample("1_1"))["vortices"].shape[0] > 15
    assert tp.paper_stages(sample("1_1"))["topolr"].shape == (400,)
    a, b = (tp.extract(sample(name), method="lpot") for name in ("1_1", "1_2"))
    assert tp.match_lpot(a, b)["score"] == tp.verify(a, b, method="lpot").score
    assert tp.iris_features(tp.unwrap_eye(tp.synthesize("eye", 1, 1)))["betti0"].shape == (6, 54)


def test_a_gallery_in_memory():
    gallery = tp.Gallery((name[0], sample(name)) for name in ("1_1", "1_2", "2_1", "3_1"))
    gallery = pickle.loads(pickle.dumps(gallery))
    assert [(one.subject, one.verdict.match) for one in gallery.search(sample("1_3"), top=1)] == [("1", True)]
    assert (gallery.remove("1"), len(gallery)) == (2, 2)
    assert tp.Gallery({"ann": sample("1_1")}).search(sample("1_2"))[0].subject == "ann"


def test_a_gallery_on_disk_is_the_tools(tool, tmp_path):
    for name in ("1_1", "2_1", "2_2"):
        shutil.copy(sample(name), tmp_path)
    (tmp_path / "3_1.png").write_text("torn")
    gallery = tp.GalleryFile(tmp_path / "gallery.db", create=True)
    done = gallery.enrol(tmp_path)
    assert (done.added, list(done.failures)) == (3, [str(tmp_path / "3_1.png")])
    assert not gallery.add("1", sample("1_1"))
    with pytest.raises(tp.TopoprintError, match="another subject"):
        gallery.add("new", sample("1_2"), unique=True)
    best = pickle.loads(pickle.dumps(gallery)).search(sample("2_3"))[0]
    expected = tool("identify", sample("2_3"), gallery.path)["candidates"][0]
    assert (best.subject, best.file, best.verdict.fmr) == (
        expected["subject"],
        expected["file"],
        expected["fmr"],
    )
    assert (gallery.remove("2"), list(gallery.subjects())) == (2, ["1"])


def test_pictures_as_imaging_libraries_give_them():
    gray = tp.decode(sample("1_1"))
    expected = tp.verify(gray, sample("1_2")).score
    unit, opaque = gray / np.float32(255), np.ones(gray.shape, np.float32)
    for given in (unit, gray[..., None], np.dstack([unit] * 3), np.dstack([unit] * 3 + [opaque])):
        assert tp.verify(given, sample("1_2")).score == pytest.approx(expected, abs=0.5)
    for dtype in ("u1", "u2", "i8", "f8"):
        given = np.dstack([gray] * 3 + [255 * opaque]).astype(dtype)
        given[:20] = 0
        assert np.allclose(tp.to_gray(given), np.where(given[..., 3] == 0, 255, gray), atol=0.01)
    assert np.array_equal(tp.to_gray(gray > 128), 255 * (gray > 128))
