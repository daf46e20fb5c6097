local frames, seed, total = tonumber(arg[1]), 1, 0
local function insert(node, key)
  if not node then return {key = key, left = false, right = false} end
  if key < node.key then node.left = insert(node.left, key) else node.right = insert(node.right, key) end
  return node
end
local function collect(node, keys)
  if not node then return end
  collect(node.left, keys)
  keys[#keys + 1] = node.key
  collect(node.right, keys)
end
for _ = 1, frames do
  local root
  for _ = 1, 1000 do
    seed = (seed * 75 + 74) % 65537
    root = insert(root, seed)
  end
  local keys = {}
  collect(root, keys)
  total = (total + keys[501]) % 1000003
end
print(total)
