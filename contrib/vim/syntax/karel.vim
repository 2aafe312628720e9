" Karel. A keyword counts only where the whole line is a statement: AŽ KE ZDI is a name.
if exists("b:current_syntax")
  finish
endif
scriptencoding utf-8
syntax case ignore

let s:start = '\v^\s*\zs'
let s:end = '\ze(\s*;|\s+#|\s*$)'
let s:czech = '%(%(JE|NEN[IÍ])\s+)?%(ZE[DĎ]|ZNA[CČ]KA|DOMOV|SEVER|JIH|Z[AÁ]PAD|V[YÝ]CHOD)'
let s:english = '%(NOT\s+)?%(WALL|MARK|%(AT\s+)?HOME|%(FACING\s+)?%(NORTH|SOUTH|WEST|EAST))'
let s:spanish = '%(NO\s+)?%(%(HAY\s+)?%(PARED|MARCA)|%(%(EST[AÁ]\s+)?EN\s+)?CASA|%(%(MIRA\s+)?AL\s+)?%(NORTE|SUR|OESTE|ESTE))'
let s:condition = '%(' . s:czech . '|' . s:english . '|' . s:spanish . ')'
let s:count = '\d+[ -]*(KR[AÁ]T|TIMES|VECES)?'

execute 'syntax match karelAction /' . s:start . '(KROK|VLEVO[- ]VBOK|POLO[ZŽ]|ZVEDNI|STOP|STEP|LEFT|PUT|PICK|AVANZA|IZQUIERDA|PON|RECOGE|ALTO)' . s:end . '/'
execute 'syntax match karelBlock /' . s:start . '(KONEC(,\s*|\s+)JINAK|KONEC|JINAK|RYCHLE|POMALU|OPAKUJ|END|ELSE|FAST|SLOW|REPEAT|FIN|SINO|R[AÁ]PIDO|LENTO|REPITE)' . s:end . '/'
execute 'syntax match karelBlock /' . s:start . '(OPAKUJ|REPEAT|REPITE)\ze\s+' . s:count . '(\s*;|\s+#|\s*$)/ nextgroup=karelCount skipwhite'
execute 'syntax match karelBlock /' . s:start . '(DOKUD|KDY[ZŽ]|A[ZŽ]|WHILE|IF|UNTIL|MIENTRAS|SI|HASTA\s+QUE|HASTA)\ze\s+' . s:condition . '(\s*;|\s+#|\s*$)/ nextgroup=karelCondition skipwhite'
execute 'syntax match karelBlock /' . s:start . '(P[RŘ][IÍ]KAZ|DEFINE|APRENDE)\ze\s/ nextgroup=karelName skipwhite'
execute 'syntax match karelCount /\v' . s:count . '/ contained'
execute 'syntax match karelCondition /\v' . s:condition . '/ contained'
execute 'syntax match karelName /\v[^;]{-1,}' . s:end . '/ contained'
syntax match karelComment /\v(;|(^|\s)@<=#).*/
" A project has no keyword PRIKAZ, and may have names like PŘÍKAZ 1 and ÚKOL #2. The last rule wins.
if expand('%:e') ==? 'k99'
  execute 'syntax match karelFreeName /' . s:start . 'P[RŘ][IÍ]KAZ\s[^;]*/'
  syntax match karelFreeName /\v(\S\s)@<=#\d[^;]*/
endif

highlight default link karelAction Function
highlight default link karelBlock Statement
highlight default link karelCount Number
highlight default link karelCondition Constant
highlight default link karelName Identifier
highlight default link karelComment Comment
let b:current_syntax = "karel"
