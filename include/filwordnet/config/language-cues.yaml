# Function words, which settle most sentences' language and weigh on the rest. See docs/language.md.

# Tagalog function words that are English words or names too, and so are no sign of Filipino.
english_too: >-
  a at ay ah e eh o oh may man non don dun jan bat co ire ho ping pang dong song bang hang ong eng
  kong mong para raw nun noon ring sing naming satin paring dung

# Tagalog function words that a language below has too.
neighbours_too: >-
  ang sa mga manga na nga ka ko mo ako kami kay siya niya sila nila kanila kaniya ikaw ninyo inyo di
  si ni pa ba kung lang lamang akong iyang iyong inyong ilang siyang silang kang amin aming nang
  ngang kayo tayo yan yang dito ano bawa dahi saan kasi pero mas pag ating ayon bawat pati man
  kaysa akin sana pala iyo iyan sino sayo sayong

# Function words of those languages, which Tagalog lacks. Leave out any that is a Tagalog word
# (usa, hiya, uban) or a common name.
neighbours:
  Cebuano and Hiligaynon: >-
    ug og kini niini dili gikan adunay aduna apan tungod ubang unsa kaayo karon nimo imong gyud jud
    pud sab usab kon aron mao maong sang kag gid subong sini kabalo atong naa unta
  Waray: han hin ngan hira hini diri didto tikang mayda
  Ilocano: ti iti dagiti kadagiti ken wenno maysa ket idiay daytoy dayta adda isu babaen
  Pangasinan: diad saray sakey nen parad walay
  Kapampangan: ing ning keng karing kareng deng reng metung nanu ali nukarin
  Bikol: kan nin dai saro sarong digdi ngunyan ngonian saiya saiyang sinda ninda marhay saindo gabos
  Indonesian: dengan untuk dari ini itu tidak adalah pada dalam atau akan
  Spanish: que por
