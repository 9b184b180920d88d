"""What `emberwatch station --http` serves: the operator's pages, the JSON API, the feeds and the metrics."""
