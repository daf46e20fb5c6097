local frames, total = tonumber(arg[1]), 0
local names = {[0] = "guard", "thief", "lantern", "gate", "fountain", "idol", "crate"}
for frame = 0, frames - 1 do
  local parts = {}
  for i = 0, 499 do
    local line = names[(i + frame) % 7] .. " " .. (i * 31 + frame) .. " sees " .. names[i % 5]
    local at = line:find(" sees ", 1, true) - 1
    if line:sub(at + 7) == "gate" then total = total + at end
    parts[i + 1] = line:sub(1, at) .. ";"
  end
  local log = table.concat(parts)
  for i = 1, #log do total = (total * 3 + log:byte(i)) % 1000003 end
end
print(total)
