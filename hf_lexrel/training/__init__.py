"""Train BiLexNet and STM from recipes."""
