# To change a setting, put it in a sources.yaml of your own, in the folder that FILWORDNET_CONFIG
# names. That file needs only what differs. docs/sources.md explains each setting.

# An email address or a URL, sent in the User-Agent so that a site's owner can reach you.
contact: null

retries:
  attempts: 5
  first_wait: 2 # seconds; doubles each time
  longest_wait: 60 # a service that asks for more defers the task, which frees its worker

youtube:
  enabled: false
  quote: false
  train: false
  retention_days: 90
  recheck_days: 25
  url: https://youtube.googleapis.com
  daily_quota: 10000
  revisit_days: 7
  channels: []

x:
  enabled: false
  quote: false
  train: false
  retention_days: 90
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
  retention_days: 90
  recheck_days: 2
  url: https://oauth.reddit.com
  token_url: https://www.reddit.com
  archive_url: https://arctic-shift.photon-reddit.com
  archive_pause: 0.5
  archive_delay_hours: 36
  subreddits: []
