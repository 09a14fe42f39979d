return {
  cmd = { "novella", "lsp" },
  filetypes = { "novella", "noveltyml", "angelscript" },
  root_markers = { "options.novella", "options.rpy", ".git" },
}
