from spiderette_site.cli import main

main()
