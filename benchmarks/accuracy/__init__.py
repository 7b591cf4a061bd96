"""The figures of docs/accuracy.md and of the README's table: measuring, recording and writing them."""
