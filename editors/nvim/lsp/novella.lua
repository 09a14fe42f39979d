return {
  cmd = { "novella", "lsp" },
  filetypes = { "novella" },
  root_markers = { "options.novella", "options.rpy", ".git" },
}
