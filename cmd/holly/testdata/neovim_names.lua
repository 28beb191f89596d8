-- Attaches the server in $HOLLY to the current buffer, goes from the last "old" to its
-- definition and renames it there, and prints that place and the new text.
local ok, err = pcall(function()
  local cmd = { vim.env.HOLLY, "lsp", "--clientProcessId=" .. vim.fn.getpid() }
  if (vim.env.HOLLY_GRAMMAR or "") ~= "" then
    vim.list_extend(cmd, { "--grammar", vim.env.HOLLY_GRAMMAR })
  end
  local id = vim.lsp.start_client({ name = "holly", cmd = cmd })
  vim.lsp.buf_attach_client(0, id)
  assert(vim.wait(20000, function() return (vim.lsp.get_client_by_id(id) or {}).initialized end), "it did not start")

  vim.cmd("normal! G$")
  local line = vim.fn.search("old", "b")
  vim.lsp.buf.definition()
  assert(vim.wait(20000, function() return vim.fn.line(".") ~= line end), "the cursor stays")
  io.stdout:write(table.concat(vim.api.nvim_win_get_cursor(0), ":"), "\n")

  vim.lsp.buf.rename("fresh")
  assert(vim.wait(20000, function() return vim.bo.modified end), "nothing was renamed")
  io.stdout:write(table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, false), "\n"), "\n")
end)
if not ok then
  io.stdout:write(tostring(err), "\n")
end
vim.cmd("quitall!")
