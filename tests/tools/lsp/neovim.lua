-- For test_lsp.py: edits the open program through Neovim's own client, and writes what it saw to seen.json.
local function wait(condition)
  assert(vim.wait(60000, condition, 10))
end

local function ask(method, params)
  params.textDocument = vim.lsp.util.make_text_document_params()
  return select(2, next(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, 60000))).result
end

local function main()
  local seen = {}
  wait(function() return next((vim.lsp.get_clients or vim.lsp.get_active_clients)()) end)
  local client = select(2, next((vim.lsp.get_clients or vim.lsp.get_active_clients)()))
  local buffer, units = vim.api.nvim_get_current_buf(), client.offset_encoding

  vim.cmd("normal GoPOLŽ")
  wait(function() return #vim.diagnostic.get(0) > 0 end)
  seen.error = { vim.diagnostic.get(0)[1].lnum, vim.diagnostic.get(0)[1].message }
  local action = ask("codeAction", vim.lsp.util.make_range_params(0, units))[1]
  seen.fix = action.title
  vim.lsp.util.apply_workspace_edit(action.edit, units)
  wait(function() return #vim.diagnostic.get(0) == 0 end)

  vim.api.nvim_win_set_cursor(0, { 4, 2 })
  seen.completion = ask("completion", vim.lsp.util.make_position_params(0, units)).items[1].label
  seen.hover = ask("hover", vim.lsp.util.make_position_params(0, units)).contents.value
  vim.lsp.buf.definition()
  wait(function() return vim.fn.line(".") == 1 end)
  seen.definition = vim.api.nvim_win_get_cursor(0)

  vim.lsp.util.apply_text_edits(ask("formatting", { options = { tabSize = 8, insertSpaces = false } }), buffer, units)
  vim.fn.writefile({ vim.fn.json_encode(seen) }, "seen.json")
  vim.cmd("wq")
end

print(select(2, xpcall(main, debug.traceback)))
vim.cmd("cquit")
