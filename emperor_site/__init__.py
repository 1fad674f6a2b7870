import django_stubs_ext

# Lets annotations subscript Django's classes, as in ModelAdmin[Race].
django_stubs_ext.monkeypatch()
