import numpy as np
import pytest
from scipy.special import expit
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import LogisticRegression

from hf_crosslingual.errors import InputError
from hf_langvec.databases.uriel import Uriel, load_uriel
from hf_langvec.estimators import stacking
from hf_langvec.languages.table import load_languages
from hf_langvec.profile.predictor.experts import EXPERTS, RIDGE, Probe, fit_experts
from hf_langvec.profile.predictor.kernels import compare, signal_names
from hf_langvec.profile.predictor.model import FULL, TIERS, load_model
from hf_langvec.profile.predictor.neighbour_opinions import neighbour_weights
from hf_langvec.profile.signals.measure import Signals
from hf_langvec.profile.storage import SHIPPED
from hf_langvec.rebuild.profile.corpus import in_style_of
from hf_langvec.rebuild.profile.fitting import Corpus, Sample, fit_model
from hf_langvec.rebuild.profile.validation import Validation
from hf_langvec.texts.reserved import language_role


def test_left_out_opinions_equal_a_refit_without_the_language():
    model = load_model()
    views = {name: view[:60] for name, view in model.views.items()}
    kernels = compare(views, views, signal_names(model.signals))
    labels = np.random.default_rng(0).integers(2, size=(60, 1)).astype(np.float32)
    labels[40:] = np.nan
    _, [opinions] = fit_experts(np.array(["S_SOV"]), labels, views, kernels, [Probe(views, kernels, np.arange(60))])

    kernel, centred = kernels["order"], labels[:40, 0] - labels[:40].mean()
    refit = KernelRidge(alpha=RIDGE, kernel="precomputed").fit(kernel[1:40, 1:40], centred[1:])
    assert opinions[0, 0, EXPERTS.index("order")] == pytest.approx(refit.predict(kernel[:1, 1:40])[0], abs=1e-4)


def test_the_batched_regression_agrees_with_scikit_learn():
    generator = np.random.default_rng(0)
    inputs = generator.normal(size=(200, 4))
    labels = (inputs @ [1, -1, 0.5, 0] + generator.logistic(size=200) > 0).astype(float)
    weights = stacking.fit_towards(inputs[None], labels[None], np.zeros((1, 4)), pull=2.0)[0]
    assert weights == pytest.approx(
        LogisticRegression(C=0.5, fit_intercept=False).fit(inputs, labels).coef_[0], abs=1e-2
    )


def test_each_regression_of_a_batch_is_drawn_towards_its_own_prior():
    generator = np.random.default_rng(0)
    inputs, prior = generator.normal(size=(3, 80, 4)), generator.normal(size=(3, 4))
    labels = generator.choice([0, 1, np.nan], size=(3, 80))
    labels[2] = np.nan
    weights = stacking.fit_towards(inputs, labels, prior, pull=5.0)
    errors = np.nan_to_num(expit(np.einsum("bri,bi->br", inputs, weights)) - labels)
    assert np.einsum("br,bri->bi", errors, inputs) + 5 * (weights - prior) == pytest.approx(0, abs=0.01)


def test_the_features_of_a_held_out_language_reach_no_part_of_the_fit(monkeypatch):
    shipped = load_model()
    sample = Sample(shipped.codes[:50], shipped.signals.rows(np.arange(50)))
    corpus = Corpus(sample, sample, [sample] * len(TIERS), [sample] * len(TIERS), {})
    hidden = [code for code in shipped.codes[:50] if code in corpus.pool][:5]

    def fitted():
        model, neighbours = fit_model(corpus, hidden, tiers=[FULL], modes=["language"])
        return model.weights, model.experts.duals, model.shares, neighbours["language"]

    before, true_labels = fitted(), Uriel.labels

    def flipped(self, codes):
        return np.where(np.isin(codes, hidden)[:, None], 1 - true_labels(self, codes), true_labels(self, codes))

    monkeypatch.setattr(Uriel, "labels", flipped)
    assert all(np.array_equal(old, new) for old, new in zip(before, fitted(), strict=True))


def test_the_shipped_model_has_read_the_news_of_no_test_language():
    codes = set(load_model().codes.tolist())
    assert {"tha", "urd", "kat"} <= codes and not {"eus", "som", "zul"} & codes
    assert all(language_role(code) == "test" for code in ("eus", "som", "zul"))


def test_excerpts_take_on_the_style_of_pairs_and_not_the_traits_of_their_languages():
    def sample(codes, values):
        return Sample(np.array(codes), Signals({"order": np.array(values)[:, None]}, {}, np.ones(len(codes))))

    excerpts = sample(["hin", "spa", "quy"], [-1.0, 1.0, -0.8])
    news = sample(["spa", "por", "fra"], [0.7, 0.9, 0.9])
    assert in_style_of(news, excerpts).signals.blocks["order"].ravel() == pytest.approx([-1.3, 0.7, -1.1])


def test_no_language_is_its_own_neighbour():
    table = load_languages()
    own, sister, stranger = neighbour_weights([table["spa"]], [table[code] for code in ("spa", "por", "jpn")])[-1, 0]
    assert own == 0 and sister > 100 * stranger


def test_accuracy_and_calibration_error_of_known_predictions():
    labels = load_uriel().labels(["eng", "jpn"])
    validation = Validation(np.array(["eng", "jpn"]), {"text": np.where(labels == 1, 0.85, 0.15)}, np.arange(2))
    assert validation.scores()["text"]["syntax"] == 100
    assert validation.calibration_error("text") == pytest.approx(0.15)


def test_a_newer_format_is_refused(tmp_path):
    np.savez(tmp_path / "model.npz", format_version=2)
    with pytest.raises(InputError, match="format version 2"):
        load_model(tmp_path)


def test_the_shipped_data_is_within_its_share():
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) < 10_000_000
