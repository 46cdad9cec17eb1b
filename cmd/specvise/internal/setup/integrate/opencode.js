// Gives OpenCode what specvise lint finds in a spec or plan that it has just written.
import { spawnSync } from "node:child_process"

export const Specvise = async ({ directory }) => ({
  "tool.execute.after": async (call, result) => {
    if (!["write", "edit", "multiedit", "patch", "apply_patch"].includes(call.tool)) return
    const input = JSON.stringify({ cwd: directory, tool_input: call.args })
    const { stdout } = spawnSync("specvise", ["hook", "opencode"], { input, encoding: "utf8", timeout: 30000 })
    if (stdout) result.output += "\n\n" + stdout
  },
})
