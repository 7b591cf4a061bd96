"""A language model as a reviewer: choosing the questions, putting them, and keeping the answers as corrections."""
