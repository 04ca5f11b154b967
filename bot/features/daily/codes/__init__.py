"""The daily number, word and colours."""
