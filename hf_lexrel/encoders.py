"""The encoders of the shipped models. Whatever else uses one names the same revision, and shares the download."""

LABSE, LABSE_REVISION = "sentence-transformers/LaBSE", "836121a0533e5664b21c7aacc5d22951f2b8b25b"
MINILM = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
