export const DEFAULT_MODELS = {
  embedder: "sentence-transformers/all-MiniLM-L6-v2",
  multilingualEmbedder: "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
  reranker: "cross-encoder/ms-marco-MiniLM-L6-v2",
  reader: "deepset/roberta-base-squad2",
  entailer: "cross-encoder/nli-deberta-v3-xsmall",
};
