"""The two ways to a model, `direct` and `langchain`, and what they share. `model_client.py` is the way in."""
