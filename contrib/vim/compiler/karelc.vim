" After :compiler karelc, :make fills the error list.
let current_compiler = "karelc"
CompilerSet makeprg=LANGUAGE=en\ karelc\ --check\ %:S
CompilerSet errorformat=%f:%l:%c:\ %trror:\ %m,%f:%l:%c:\ %tarning:\ %m,%f:\ %trror:\ %m,%-G%.%#
