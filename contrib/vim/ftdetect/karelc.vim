autocmd BufRead,BufNewFile *.karel,*.K99,*.k99 setfiletype karel
autocmd BufRead,BufNewFile *.robotin setfiletype robotin
