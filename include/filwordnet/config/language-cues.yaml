# Function words that correct fastText, which calls much Taglish English and much Cebuano Tagalog.

# Tagalog function words that are English words or names too, and so are no sign of Filipino.
english_too: >-
  a at ay ah e eh o oh may man non don dun jan bat co ire ho ping pang dong song bang hang ong eng
  kong mong para

# Tagalog function words that a language below has too.
neighbours_too: >-
  ang sa mga manga na nga ka ko mo ako kami kay siya niya sila nila kanila kaniya ikaw ninyo inyo di
  si ni pa ba kung lang lamang akong iyang iyong inyong ilang siyang silang kang amin aming nang
  ngang kayo tayo yan yang dito ano bawa dahi saan kasi pero mas pag ating ayon bawat pati man

# Function words of those languages, which Tagalog lacks.
neighbours:
  Cebuano and Hiligaynon: >-
    ug og usa kini niini kana dili gikan adunay aduna apan tungod uban ubang unsa kaayo karon
    nimo imong gyud jud pud sab usab kon aron tanan mao maong sang kag gid
  Waray: han hin ngan hiya hira ira hini diri didto tikang mayda
  Ilocano: ti iti dagiti kadagiti ken wenno maysa ket idiay daytoy dayta adda isu babaen
  Pangasinan and Kapampangan: ed diad saray sakey aya et nen parad walay ing ning keng
  Indonesian: dan dengan untuk dari ini itu tidak adalah pada dalam atau akan
  Spanish: que por
