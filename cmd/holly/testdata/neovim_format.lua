-- Attaches the server in $HOLLY to the current buffer, formats that, and prints its lines.
local ok, err = pcall(function()
  local id = vim.lsp.start_client({ name = "holly", cmd = { vim.env.HOLLY, "lsp" } })
  local published = false
  vim.lsp.handlers["textDocument/publishDiagnostics"] = function() published = true end
  vim.lsp.buf_attach_client(0, id)
  assert(vim.wait(20000, function() return published end), "nothing was published")

  local client = vim.lsp.get_client_by_id(id)
  local answer = client.request_sync("textDocument/formatting", vim.lsp.util.make_formatting_params(), 20000, 0)
  vim.lsp.util.apply_text_edits(answer.result, vim.api.nvim_get_current_buf(), client.offset_encoding)
  local lines = vim.api.nvim_buf_get_lines(0, 0, -1, false)
  io.stdout:write(#lines, " lines: ", table.concat(lines, "|"), "\n")
end)
if not ok then
  io.stdout:write(tostring(err), "\n")
end
vim.cmd("quitall!")
