# To change a setting, put it in a sources.yaml of your own, in the folder that FILWORDNET_CONFIG
# names. That file needs only what differs. docs/sources.md explains each setting.

# An email address or a URL, sent in the User-Agent so that a site's owner can reach you.
contact: null

retries:
  attempts: 5
  first_wait: 2 # seconds; doubles each time
  longest_wait: 60 # a service that asks for more defers the task, which frees its worker

wikipedia:
  url: https://tl.wikipedia.org
  dumps_url: https://dumps.wikimedia.org
  pause: null # seconds between API requests; by default 0.3 with a contact and 6 without

gutenberg:
  url: https://gutenberg.pglaf.org # a mirror; www.gutenberg.org blocks robots
  pause: 2

youtube:
  enabled: false
  quote: false
  train: false
  retention_days: 74
  recheck_days: 25
  url: https://youtube.googleapis.com
  daily_quota: 10000
  revisit_days: 7
  # A title, an @handle or a channel id. These titles are those of the embedding paper's corpus.
  channels: [
    cong tv, slater young, kryzzzie, alodia gosiengfiao, rei germar, ry velasco, anna cay,
    anne clutz, anneclutzvlogs, itsclaudineco, abs cbn news, abs cbn entertainment,
    alliana dolina, donnalyn bartolome, akosi dogie, carlo ople, oliver austria, kenny manalad,
    doc willie ong, rendon labador, kiko matos, mika salamanca, presello, alex gonzaga official,
    h2wo, shinejonzoief2p, junnie boy, benedict cua, toni gonzaga studio, tryke gutierrez,
    reccreate, bermor, rj jacinto, xtian c, fliptopbattles, panlasang pinoy, bea alonzo,
    karl jolice tv, dubstep, front seat foodies, nisky, ninong ry, gma public affairs,
    raffy tulfo in action, bonoy pinty gonzaga, leti sha, wish 1075, homesearch philippines,
    kivo, ben&ben, vice ganda, jah de dios, araw na itim tagalog animated horror, paolul,
    mavs phenomenal basketball, jonahrenz jacob, sb19 official, karla cayabyab,
    mocha uson official, leni robredo, jinkee pacquiao, team pacquiao, bongbong marcos,
    karen davila, rappler, isko moreno domagoso, kuya kim atienza, euphoniaco tv,
    kathryn bernardo, viva records, dr. vicki belo, schizo pelma tv, joyce pring, nicole alba,
    juancho trivino, yow, latest scoop, mimiyuuuh, marjorie barretto, tiktok pinas,
    tiktok philippines, erwin tulfo, luis azcona, sharlene menu, pinoy knows tech, eat bulaga,
    kusina ni lola, beebuyog, alvin tries tech, unbox ph, sulit tech reviews, choox tv,
    pepesan tv, olip tv, khent bernardo, the juans, clr, richard gomez, pinoy mystery channel,
    tinagalog, historya channel, hazel quing, ivana alawa, niana guerrero, zeinab harake,
    jelai andres, ramon bautista, empoy official, kuya jobert tv, gretchen ho, tv5 philippines,
    luis manzano, ogie diaz, love marie escudero, master long mejia, viy cortez, mentot,
    kevin hermosada, datwo, boss keng, vien, pat velasquez, beks battalion, youlol, jamill,
    chad kinis, riva quenery, wilbert tolentino, rana harake, daisy lopez, tita krissy achino,
    jamichty, lloyd cafe cadena, limuel huet, mary bautista, michelle dy, kathsepaganvlogs,
    mikhaela cruz, peachytwice, john ryan santos, i can see your voice ph,
    the boy abunda talk channel, pinoy big brother, unbox diaries, the voice of the philippines,
  ]

x:
  enabled: false
  quote: false
  train: false
  retention_days: 74
  recheck_days: 1
  url: https://api.x.com
  monthly_cap_usd: null
  usd_per_post: 0.005
  posts_per_day: null
  query: (ang OR mga OR ng) lang:tl -is:retweet
  archive_pause: 1

reddit:
  enabled: false
  quote: false
  train: false
  retention_days: 74
  recheck_days: 7
  url: https://oauth.reddit.com
  token_url: https://www.reddit.com
  archive_url: https://arctic-shift.photon-reddit.com
  archive_pause: 0.5
  archive_delay_hours: 36
  # Those of the embedding paper's corpus.
  subreddits: [
    phinvest, Philippines, NintendoPH, peyups, ADMU, dlsu, Tomasino, filipinofood, OldSchoolPH,
    PampamilyangPaoLUL, 3DSPH, beautytalkph, Bicol, BPOinPH, cagayandeoro, Cebu, davao,
    FilipinoFreethinkers, FilmClubPH, Iloilo, ilustrado, indiemusicph, KakaiBalita, Kwaderno,
    LoLPHSubreddit, mnl, opm, palawan, PBA, PHBookClub, phclassifieds, PHGamers,
    PHikingAndBackpacking, phlgbt, phr4r, Pilipinas, pinoyent, RedditPHCyclingClub, Tagalog,
    Tiangge, Gulong, dostscholars, AkoBaYungGago, Coronavirus_PH, exIglesiaNiCristo, studentsph,
    medschoolph, lawstudentsph, DotA2, artph, FilipinoHistory, Filipinology, CasualPH,
  ]
