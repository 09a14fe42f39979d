vim.filetype.add({ extension = { novella = "novella", rpy = "novella" } })
