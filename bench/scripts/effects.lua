local frames, effects, value = tonumber(arg[1]), {}, 1
local function class(apply)
  local methods = {apply = apply}
  methods.__index = methods
  return methods
end
local Add = class(function(self, v) return v + self.amount end)
local Scale = class(function(_, v) return v * 3 % 10007 end)
local Cap = class(function(_, v) return v > 5000 and v - 5000 or v end)
local Charge = class(function(self, v)
  self.amount = (self.amount + 1) % 9
  return Add.apply(self, v)
end)
for i = 0, 9999 do
  local kind = i * 7919 % 101 % 4
  effects[i + 1] = setmetatable({amount = kind == 0 and i % 13 or 0}, ({Add, Scale, Cap, Charge})[kind + 1])
end
for _ = 1, frames do
  for i = 1, #effects do value = effects[i]:apply(value) end
end
print(value)
