"""The inference engine: prefix caching and continuous batching for any transformers VLM."""
