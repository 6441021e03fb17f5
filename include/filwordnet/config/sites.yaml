# To add a site or change one, put it in a sites.yaml of your own, in the folder that
# FILWORDNET_CONFIG names; `remate: false` there turns one off. docs/crawling.md explains each
# setting. These entries have not been tried on the live sites: run `filwordnet sources check`.

delay: 2 # seconds between two requests to a site; a longer Crawl-delay in robots.txt wins
minutes_per_turn: 60 # then the next site has its turn, and this one goes on later

news:
  abante:
    url: https://www.abante.com.ph
    wordpress: true
    sitemaps: [/sitemap.xml]
    feeds: [/feed/]
    articles: /\d{4}/\d\d/\d\d/.
  abs-cbn:
    url: https://www.abs-cbn.com
    sitemaps: [/sitemap.xml]
    scroll: [/news/nation]
    articles: /news/.*\d{4}/\d\d?/\d\d?/.
  balita:
    url: https://balita.mb.com.ph
    sitemaps: [/sitemap.xml]
    feeds: [/rssFeed/0/]
    articles: /\d{4}/\d\d/\d\d/.
  bandera:
    url: https://bandera.inquirer.net
    wordpress: true
    sitemaps: [/sitemap.xml]
    feeds: [/feed]
    articles: \.net/\d+/.
  gma:
    url: https://www.gmanetwork.com
    scroll: [/news/balitambayan/balita/]
    feeds: [https://data.gmanetwork.com/gno/rss/news/feed.xml]
    articles: /news/balitambayan/\w+/\d+/.
    text: div.story_main, div.article-body
  manila-bulletin:
    url: https://mb.com.ph
    sitemaps: [/sitemap.xml]
    feeds: [/rss/articles]
    articles: //(www\.)?mb\.com\.ph/\d{4}/\d\d?/\d\d?/.
  philstar:
    url: https://www.philstar.com
    scroll: [/pilipino-star-ngayon/bansa]
    articles: /pilipino-star-ngayon/[\w-]+/\d{4}/\d\d/\d\d/\d+
  radyo-inquirer:
    url: https://radyo.inquirer.net
    wordpress: true
    sitemaps: [/sitemap.xml]
    feeds: [/feed]
    articles: \.net/\d+/.
  remate:
    url: https://remate.ph
    wordpress: true
    feeds: [/feed/]

# Forums, stories and lyrics: add a site whose terms allow it.
forums: {}
