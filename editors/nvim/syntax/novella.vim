if exists("b:current_syntax")
  finish
endif

syntax match novellaSpeaker /^\s*\zs\k\+\ze\(\s\+[-@[:keyword:]]\+\)*\s*"/
syntax keyword novellaLabel label storylet jump call menu screen transform nextgroup=novellaName skipwhite
syntax match novellaName /[.[:keyword:]]\+/ contained
syntax keyword novellaStatement return if elif else while for pass cutscene show scene hide with pause play queue voice stop
syntax keyword novellaStatement camera window nvl notify movie input achieve run extend at as behind was id in and or not
syntax keyword novellaDefinition define default init python image layeredimage style translate achievement gallery track channel def class
syntax keyword novellaConstant True False None true false none
syntax match novellaStatement /^\s*\zs\$/
syntax match novellaNumber /\<\d\+\(\.\d*\)\=\>/
syntax match novellaComment /#.*/ contains=@Spell
syntax region novellaString start=/\z("""\|'''\|["'`]\)/ skip=/\\./ end=/\z1/ contains=novellaMarkup,@Spell
syntax match novellaMarkup /\\.\|\[\[\|{{\|\[[^][\"]\+\]\|{[^{}"]*}/ contained
syntax sync minlines=200

highlight default link novellaSpeaker Type
highlight default link novellaLabel Statement
highlight default link novellaName Function
highlight default link novellaStatement Statement
highlight default link novellaDefinition PreProc
highlight default link novellaConstant Constant
highlight default link novellaNumber Number
highlight default link novellaComment Comment
highlight default link novellaString String
highlight default link novellaMarkup Special

let b:current_syntax = "novella"
