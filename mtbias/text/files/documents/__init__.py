"""Documents as paragraphs: Word, saved web pages, PDF and subtitles, alone or in an archive or a folder."""
