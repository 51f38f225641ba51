"""Train BiLexNet and STM, the classifiers over frozen word vectors."""
