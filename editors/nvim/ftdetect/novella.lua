vim.filetype.add({
  extension = { novella = "novella", rpy = "novella", nml = "noveltyml" },
  pattern = {
    -- Other languages use this extension too, so it is claimed only in a game.
    [".*%.as"] = {
      function(path)
        return vim.fs.root(path, function(name)
          return name:match("%.novella$") ~= nil or name:match("%.rpy$") ~= nil
        end) and "angelscript"
      end,
      { priority = 1 },
    },
  },
})
