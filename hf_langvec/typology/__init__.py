"""URIEL's languages and features as tables, and the prediction of those features under cross-validation."""
