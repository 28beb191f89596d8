-- Attaches the server in $HOLLY to the current buffer, applies the only code action at
-- its first diagnostic, and prints that diagnostic and the new text.
local ok, err = pcall(function()
  vim.lsp.buf_attach_client(0, vim.lsp.start_client({ name = "holly", cmd = { vim.env.HOLLY, "lsp" } }))
  assert(vim.wait(20000, function() return #vim.diagnostic.get(0) > 0 end), "nothing was published")
  local d = vim.diagnostic.get(0)[1]
  io.stdout:write(d.code, ": ", d.message, "\n")
  vim.api.nvim_win_set_cursor(0, { d.lnum + 1, d.col })
  vim.ui.select = function(items, _, choose) choose(items[1], 1) end
  vim.lsp.buf.code_action()
  assert(vim.wait(20000, function() return #vim.diagnostic.get(0) == 0 end), "the finding stays")
  io.stdout:write(table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, false), "\n"), "\n")
end)
if not ok then
  io.stdout:write(tostring(err), "\n")
end
vim.cmd("quitall!")
