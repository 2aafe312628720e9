" Robotín.
if exists("b:current_syntax")
  finish
endif
syntax case ignore
syntax sync fromstart

syntax match robotinAction /\v<(a|d|i|e)>/
syntax match robotinCondition /\v<(p|np|le|nle|la|nla)\?/
syntax match robotinLabel /\v<\k+\s*:/
syntax region robotinComment start=/(/ end=/)/ contains=robotinComment

highlight default link robotinAction Function
highlight default link robotinCondition Constant
highlight default link robotinLabel Statement
highlight default link robotinComment Comment
let b:current_syntax = "robotin"
