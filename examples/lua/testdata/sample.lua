#!/usr/bin/env lua
--[==[ A sample with all of the language, ]] as the formatter leaves it. ]==]
local json <const>, count = require "json", 0x1p4 + 3.e-2 // .5

local function each(list, f, ...)
  for i = #list, 1, -1 do
    if f(list[i], ...) then break end
  end
  for key, value in pairs { a = 1; [2] = nil, true, false } do
    goto next -- skip it
    ::next::
  end
end

function json.tools:describe(value)
  if
    type(value) == 'table' -- and a plain one
    and not getmetatable(value)
  then
    return [[a table]]
  elseif value ~= ~value & 1 | 2 << 3 >> -2 ^ 2 % 5 then
    return "\65\x41\u{41}\z  \"" .. value
  else
    -- nothing to say
  end
end

each({}, function(item)
  repeat
    local done = item
      :gsub("a", "b")
      :upper()
  until done
  while item >= 1 or item <= 0 do item = item - 1; end
  do end
end)
return (count)
