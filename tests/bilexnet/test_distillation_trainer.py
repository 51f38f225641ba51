import numpy as np
import pytest
import torch
from datasets import Dataset
from scipy.special import rel_entr, softmax
from transformers import TrainingArguments

from hf_lexrel.trainer import DistillationTrainer


class TwoHeads(torch.nn.Module):
    def __init__(self, joint=True):
        super().__init__()
        torch.manual_seed(0)
        self.student, self.teacher, self.joint = torch.nn.Linear(4, 3), torch.nn.Linear(4, 3), joint

    def forward(self, features, **kwargs):  # with **kwargs, Trainer would assume an already scaled loss
        return {"logits": self.student(features)} | ({"teacher_logits": self.teacher(features)} if self.joint else {})


FEATURES = torch.randn(8, 4, generator=torch.Generator().manual_seed(1))
LABELS = torch.tensor([0, 1, 2, 2, 1, 0, 0, 0])
MASK = torch.tensor([True, True, False, True, True, True, False, True])
ROWS = [{"features": f, "labels": label, "student_mask": m} for f, label, m in zip(FEATURES, LABELS, MASK, strict=True)]
WEIGHTS = np.array([0.5, 1.0, 3.0])


def make_trainer(folder, model, rows=ROWS, batch_size=8, accumulation=1):
    arguments = TrainingArguments(
        str(folder),
        use_cpu=True,
        per_device_train_batch_size=batch_size,
        gradient_accumulation_steps=accumulation,
        max_steps=1,
        optim="sgd",
        learning_rate=0.5,
        max_grad_norm=0,
        logging_steps=1,
        save_strategy="no",
    )
    options = {"temperature": 2.0, "alpha": 0.75, "teacher_class_weights": WEIGHTS.tolist()}
    return DistillationTrainer(model, arguments, train_dataset=rows, **options)


def expected_terms(model):
    student, teacher = (head(FEATURES).detach().numpy() for head in (model.student, model.teacher))
    gold, mask = (np.arange(8), LABELS.numpy()), MASK.numpy()
    return {
        "teacher_loss": np.mean(-np.log(softmax(teacher, 1)[gold]) * WEIGHTS[gold[1]]),
        "student_loss": np.mean(-np.log(softmax(student, 1)[gold]) * mask),
        "distillation_loss": np.mean(4 * rel_entr(softmax(teacher / 2, 1), softmax(student / 2, 1)).sum(1) * mask),
    }


@pytest.mark.parametrize("accumulation", [1, 4])
def test_logged_terms_are_those_of_equations_2_and_5(tmp_path, accumulation):
    terms = expected_terms(model := TwoHeads())
    trainer = make_trainer(tmp_path, model, batch_size=8 // accumulation, accumulation=accumulation)
    trainer.train()
    terms["loss"] = terms["teacher_loss"] + 0.25 * terms["student_loss"] + 0.75 * terms["distillation_loss"]
    assert {name: trainer.state.log_history[0][name] for name in terms} == pytest.approx(terms, rel=1e-4)


def test_accumulation_gives_the_update_of_one_large_batch(tmp_path):
    whole, accumulated = TwoHeads(), TwoHeads()
    make_trainer(tmp_path, whole).train()
    make_trainer(tmp_path, accumulated, batch_size=2, accumulation=4).train()
    assert not torch.allclose(whole.student.weight, TwoHeads().student.weight)
    torch.testing.assert_close(accumulated.state_dict(), whole.state_dict())


def test_a_fixed_teacher_comes_from_the_dataset(tmp_path):
    terms = expected_terms(model := TwoHeads(joint=False))
    rows = [row | {"teacher_logits": model.teacher(row["features"]).detach()} for row in ROWS]
    loss = make_trainer(tmp_path, model, rows).train().training_loss
    assert loss == pytest.approx(0.25 * terms["student_loss"] + 0.75 * terms["distillation_loss"], rel=1e-4)


def test_a_datasets_teacher_columns_are_kept_and_evaluation_needs_only_labels(tmp_path):
    terms = expected_terms(model := TwoHeads(joint=False))
    teacher = model.teacher(FEATURES).detach()
    data = Dataset.from_dict({"features": FEATURES, "label": LABELS, "student_mask": MASK, "teacher_logits": teacher})
    trainer = make_trainer(tmp_path, model, data)
    for columns, loss in (
        ([], 0.25 * terms["student_loss"] + 0.75 * terms["distillation_loss"]),
        (["teacher_logits"], terms["student_loss"]),
    ):
        predicted = trainer.predict(data.remove_columns(columns))
        assert predicted.metrics["test_loss"] == pytest.approx(loss, rel=1e-4)
        assert predicted.label_ids.tolist() == LABELS.tolist()


def test_without_a_teacher_the_loss_is_the_cross_entropy(tmp_path):
    terms = expected_terms(model := TwoHeads(joint=False))
    assert make_trainer(tmp_path, model).train().training_loss == pytest.approx(terms["student_loss"], rel=1e-4)


def test_the_student_does_not_move_the_teacher(tmp_path):
    taught, alone = TwoHeads(), TwoHeads()
    make_trainer(tmp_path, taught).train()
    make_trainer(tmp_path, alone, [row | {"student_mask": torch.tensor(False)} for row in ROWS]).train()
    torch.testing.assert_close(taught.teacher.state_dict(), alone.teacher.state_dict())
