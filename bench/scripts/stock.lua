local frames, goods, stock, seed, total = tonumber(arg[1]), {}, {}, 1, 0
for i = 0, 499 do goods[i] = "item_" .. i * 37 end
for _ = 1, frames do
  for _ = 1, 4000 do
    seed = (seed * 75 + 74) % 65537
    local name = goods[seed % 500]
    local count = stock[name] or 0
    if count > 20 then stock[name] = nil else stock[name] = count + 1 + seed % 3 end
    total = (total + count) % 1000003
  end
end
print(total)
