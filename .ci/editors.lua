-- What a person does in Neovim, for .ci/editors. An error ends Neovim with status 1.

---@param what string
---@param holds fun(): boolean
local function expect(what, holds)
  -- The limit is only so that a failure names what it waited for.
  if not vim.wait(60000, holds, 10) then
    local buffer = { vim.api.nvim_buf_get_name(0), vim.api.nvim_buf_get_lines(0, 0, -1, true), vim.diagnostic.get(0) }
    error("not so: " .. what .. "\n" .. vim.inspect(buffer))
  end
  io.write("ok: ", what, "\n")
end

---@param rule string
---@return string? text that the rule underlines in this buffer
local function underlined(rule)
  for _, d in ipairs(vim.diagnostic.get(0)) do
    if d.code == rule then
      return vim.api.nvim_buf_get_text(0, d.lnum, d.col, d.end_lnum, d.end_col, {})[1]
    end
  end
end

---@param text string
local function move_to(text)
  assert(vim.fn.search("\\V" .. text, "cw") > 0, "no " .. text .. " in the buffer")
end

---@param title string
local function apply(title)
  vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.title == title end })
end

local spec, tasks = "specs/export/spec.md", "specs/export/tasks.md"
vim.fn.mkdir("specs/export", "p")
-- An emoji is 4 bytes, 2 UTF-16 units and 1 character, so a column counted in the wrong unit shows.
vim.fn.writefile({
  "---", "specvise: 1", "---", "# Export", "## Requirements",
  "- **R1** The 🚀 export shall finish quickly.",
  "- **R2** When a row is empty, the export shall skip 🚀. <!-- specvise-ignore vague/unmeasured: old -->",
}, spec)
vim.fn.writefile({
  "---", "specvise: 1", "---", "# Tasks",
  "- [ ] **T1** Write the rows",
  "  - Covers: R1, R2",
}, tasks)

vim.cmd.edit(spec)
expect("a vague word after an emoji is underlined", function() return underlined("vague/unmeasured") == "quickly" end)

move_to("specvise-ignore")
apply("Fix spec/unused-ignore")
expect("a fix after an emoji changes only what it should", function()
  return vim.fn.getline(7) == "- **R2** When a row is empty, the export shall skip 🚀."
end)

vim.cmd("%substitute/quickly/within 2 s/")
expect("an unsaved edit clears the findings", function()
  return not underlined("vague/unmeasured") and not underlined("spec/unused-ignore")
end)

-- The requirement moves in the buffer only, so a server that read the disk would miss it by a line.
vim.fn.append(5, "")
vim.cmd.edit(tasks)
expect("the task list gets the server too", function() return #vim.lsp.get_clients({ bufnr = 0 }) == 1 end)
move_to("R2")
vim.lsp.buf.definition()
expect("an id in Covers: leads to its requirement", function()
  return vim.fn.expand("%:.") == spec and vim.fn.line(".") == 8 and vim.fn.expand("<cword>") == "R2"
end)
