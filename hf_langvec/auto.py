"""Importing this registers the models and their tokenizer with the Auto classes, and `pipeline("language-vector")`."""

from transformers import AutoModel
from transformers.pipelines import PIPELINE_REGISTRY

from hf_langvec.modeling_langvec import register_auto_classes
from hf_langvec.nmt.loading import shipped_model
from hf_langvec.nmt.pipeline import TASK, LanguageVectorPipeline

register_auto_classes()
PIPELINE_REGISTRY.register_pipeline(
    TASK, LanguageVectorPipeline, AutoModel, default={"model": (shipped_model(), "main")}, type="text"
)
