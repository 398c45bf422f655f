"""One tokenizer from text to a table of cells, for every reader of what people type."""
