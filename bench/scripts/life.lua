local frames, side, total = tonumber(arg[1]), 64, 0
local cells, next = {}, {}
for y = 0, side - 1 do
  cells[y], next[y] = {}, {}
  for x = 0, side - 1 do
    local i = y * side + x
    cells[y][x], next[y][x] = i * i * 31 % 97 < 35 and 1 or 0, 0
  end
end
for _ = 1, frames do
  for y = 0, side - 1 do
    for x = 0, side - 1 do
      local around = -cells[y][x]
      for dy = -1, 1 do
        for dx = -1, 1 do around = around + cells[(y + dy + side) % side][(x + dx + side) % side] end
      end
      next[y][x] = (around == 3 or (around == 2 and cells[y][x] == 1)) and 1 or 0
      total = total + next[y][x]
    end
  end
  cells, next = next, cells
end
print(total)
